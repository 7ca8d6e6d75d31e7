// Reads the tables that peers/table_file.py writes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

struct TableFile {
  std::size_t rows;
  std::size_t width;
  std::size_t classes;          ///< 0 for regression
  std::vector<float> features;  ///< row-major
  std::vector<double> targets;
};

inline TableFile read_table(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const auto fill = [&](auto& items) {
    const auto bytes = std::as_writable_bytes(std::span(items));
    file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    if (!file) throw std::runtime_error(path + ": cannot read the table");
  };
  std::array<std::uint64_t, 3> header{};
  fill(header);
  const auto [rows, width, classes] = header;
  TableFile table{rows, width, classes, std::vector<float>(rows * width),
                  std::vector<double>(rows)};
  fill(table.features);
  fill(table.targets);
  return table;
}

}  // namespace bench
