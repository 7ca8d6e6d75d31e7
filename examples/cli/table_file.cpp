#include "table_file.hpp"

#include <iostream>

#include "coppice/io/csv.hpp"
#include "coppice/io/table.hpp"

namespace cli {

using coppice::DateOrder;

void add_column_flags(Command& command, coppice::TableOptions& options) {
  command.section("Columns, by name (without a header: x0, x1, ...)");
  command.text({"--target", "COLUMN", "The column to predict (default: the last)"}, options.target);
  command.text({"--weight", "COLUMN", "The column of row weights"}, options.weight);
  command.list({"--ignore", "COLUMN", "Leave a column out; repeat for more"}, options.ignore);
  command.list({"--numeric", "COLUMN", "Read as numbers, other text being missing; repeatable"},
               options.numeric);
  command.list({"--categorical", "COLUMN", "Read as categories, even numbers; repeatable"},
               options.categorical);
  command.list({"--date", "COLUMN", "Read as dates, other text being missing; repeatable"},
               options.date);
}

void add_format_flags(Command& command, coppice::TableOptions& options) {
  command.section("CSV format (worked out from the file unless given)");
  command.option({"--separator", "CHAR", "Between fields: one character, or tab"},
                 [&options](const std::string& word) {
                   const bool tab = word == "tab" || word == "\\t";
                   if (!tab && word.size() != 1) throw coppice::OptionError("one character or tab");
                   options.separator = tab ? '\t' : word.front();
                 });
  command.choice<char>({"--decimal", "CHAR", "The decimal mark: . or ,"}, options.decimal,
                       {{".", '.'}, {",", ','}});
  command.choice<DateOrder>(
      {"--date-order", "ORDER", "How to read 01/02/2024: day-first or month-first"},
      options.date_order,
      {{"day-first", DateOrder::day_first}, {"month-first", DateOrder::month_first}});
  command.list({"--missing", "TEXT", "Another spelling of a missing cell; repeatable"},
               options.missing);
  command.choice<bool>({"--header", "yes|no", "Whether the table starts with column names"},
                       options.header, {{"yes", true}, {"no", false}});
  command.number({"--skip-lines", "N", "Lines that stand above the table"}, options.skip_lines);
  command.number({"--skip-footer", "N", "Rows to drop from the end, such as totals"},
                 options.skip_footer);
}

coppice::Dataset read(const std::string& path, const coppice::TableOptions& options) {
  return path == "-" ? coppice::read_csv(std::cin, options) : coppice::read_table(path, options);
}

coppice::Dataset read(const std::string& path, const coppice::Guide& guide,
                      const coppice::TableOptions& options) {
  return path == "-" ? coppice::read_csv(std::cin, guide, options)
                     : coppice::read_table(path, guide, options);
}

}  // namespace cli
