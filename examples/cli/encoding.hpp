// Text in an encoding that the user names.
#pragma once

#include <iconv.h>

#include <cstdint>
#include <istream>
#include <iterator>
#include <string>

#include "coppice/data/error.hpp"

namespace cli {

/// The rest of `in`, which messages call `name`.
inline std::string as_utf8(std::istream& in, const std::string& encoding, const std::string& name) {
  std::string bytes(std::istreambuf_iterator<char>(in), {});
  std::string text(4 * bytes.size(), '\0');
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw coppice::OptionError("--encoding is \"" + encoding + "\", expected a name from iconv -l");
  }
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) {
    coppice::detail::fail<coppice::FileError>({name, ": byte ", bytes.size() - unread + 1,
                                               " is not ", encoding, " text; check --encoding"});
  }
  text.resize(text.size() - room);
  return text;
}

}  // namespace cli
