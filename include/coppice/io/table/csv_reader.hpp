// Reads CSV in two passes over the text: one to see what each column holds, and one to convert it.
// No cell is kept as text in between, and the order of the rows cannot sway a column's kind.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/data/dataset.hpp"
#include "coppice/io/table/cells.hpp"
#include "coppice/io/table/collector.hpp"
#include "coppice/io/table/column_plan.hpp"
#include "coppice/io/table/conventions.hpp"
#include "coppice/io/table/csv_columns.hpp"
#include "coppice/io/table/layout.hpp"
#include "coppice/io/table/oversights.hpp"
#include "coppice/io/table/profile.hpp"
#include "coppice/io/table/request.hpp"

namespace coppice::detail::reading {

/// Throws `OptionError` for marks that no file could use, and `FileError` for ARFF.
inline const Request* checked_as_csv(const Request& request) {
  const char decimal = request.options.decimal.value_or('.');
  if (decimal != '.' && decimal != ',') {
    fail<OptionError>(
        {the_option("decimal"), " is ", in_quotes({&decimal, 1}), ", expected a point or a comma"});
  }
  const char separator = request.options.separator.value_or(',');
  if (separator == '"' || is_line_end(separator) || !is_utf8({&separator, 1})) {
    fail<OptionError>({the_option("separator"), " is ", in_quotes({&separator, 1}),
                       ", expected an ASCII character other than a quote or a line end"});
  }
  std::string_view line;
  for (auto rest = request.source.text(); !rest.empty() && (line.empty() || line[0] == '%');) {
    line = trimmed(take_line(rest));
  }
  if ((take(line, "@relation") || take(line, "@attribute")) &&
      !take_while(line, is_space).empty()) {
    request.source.refuse({},
                          {"this is ARFF, not CSV; read it from a file whose name ends in .arff"});
  }
  return &request;
}

class CsvReader {
 public:
  explicit CsvReader(const Request& request)
      : request_(checked_as_csv(request)),
        layout_(request),
        columns_(columns_of(request, layout_)),
        plans_(plan_columns(request, columns_)),
        doubts_(request.source,
                request.guide ? "" : "; " + the_option("ignore") + " leaves a column out") {}

  Dataset read(const BlockSink& sink = {}) && {
    const Survey found = survey(plans_);
    RowsAhead ahead = rows_ahead(found);
    settle(found.profiles);
    // Converting finds more doubts, but needs the target and the weights.
    for (const ColumnPlan& plan : plans_) {
      if (doubts_.has(plan.field) && (request_->guide || plan.role != Role::feature)) {
        doubts_.report();
      }
    }
    Collector collector(*request_, plans_, std::move(ahead), sink);
    layout_.for_each_row([&](const Records& records) {
      collector.add_row(records.row(), [&](ColumnCoder& coder) {
        return value(coder, {records.fields()[coder.plan().field], records.row()});
      });
    });
    Dataset data = std::move(collector).finish();
    if (!request_->guide) check_categories(data.schema(), found.profiles);
    doubts_.report();
    return data;
  }

 private:
  /// What the first pass finds. Rows with a blank target have no say.
  struct Survey {
    std::vector<ColumnProfile> profiles{};  ///< by plan
    std::size_t rows = 0;
    std::size_t empty_lines = 0;
    const char* last_row = nullptr;
  };

  [[nodiscard]] Survey survey(const std::vector<ColumnPlan>& plans) const {
    Survey found;
    for (const ColumnPlan& plan : plans) {
      found.profiles.emplace_back(request_->options, plan.column);
    }
    layout_.for_each_row([&](const Records& records) {
      found.last_row = records.row();
      found.empty_lines += records.empty_lines();
      if (has_target(plans_) && request_->is_blank(records.fields()[plans_[0].field])) return;
      ++found.rows;
      for (std::size_t k = 0; k < plans.size(); ++k) {
        const std::string_view text = records.fields()[plans[k].field];
        if (plans[k].column.is_categorical() || request_->is_blank(text)) continue;
        found.profiles[k].add({text, records.row()});
      }
    });
    return found;
  }

  /// Sets the kinds that are still open, and each column's notation.
  void settle(const std::vector<ColumnProfile>& profiles) {
    const char separator = columns_.size() > 1 ? layout_.separator() : '\0';
    Conventions conventions(*request_, separator, doubts_);
    bool is_disputed = false;
    for (std::size_t k = 0; k < plans_.size(); ++k) {
      ColumnPlan& plan = plans_[k];
      if (!request_->guide) plan.column.kind = kind_of(plan, profiles[k]);
      if (plan.column.is_categorical()) continue;
      check_cells(plan, plan.column.kind, profiles[k]);
      if (!profiles[k].unit().empty()) plan.column.notation.unit = profiles[k].unit();
      conventions.learn_from(plan.column, profiles[k]);
      const FormatVotes& votes = profiles[k].of(plan.column.kind);
      is_disputed = is_disputed || (votes.disputed.count > 0 && !votes.proven());
    }
    if (request_->guide && is_disputed) learn_from_unread_columns(*request_->guide, conventions);
    for (std::size_t k = 0; k < plans_.size(); ++k) conventions.settle(plans_[k], profiles[k]);
  }

  /// Numbers among codes are tried as categories, and stay so if they prove an identifier.
  static Kind kind_of(const ColumnPlan& plan, const ColumnProfile& profile) {
    if (!plan.kind_is_set) {
      const bool may_identify = plan.role == Role::feature && profile.has_codes();
      return may_identify ? Kind::categorical : profile.likely_kind();
    }
    const bool timed = profile.of(Kind::time).count() > profile.of(Kind::date).count();
    return plan.column.kind == Kind::date && timed ? Kind::time : plan.column.kind;
  }

  /// A column that the tree does not test may still show that a later file has another notation.
  void learn_from_unread_columns(const Guide& guide, Conventions& conventions) const {
    std::vector<ColumnPlan> plans;
    for (std::size_t j = 0; j < guide.needed().size(); ++j) {
      const Column& column = guide.schema().features[j];
      const auto fields = columns_.find(column.name);
      if (guide.needed()[j] || column.is_categorical() || fields.size() != 1) continue;
      plans.push_back({fields[0], Role::feature, column});
    }
    const Survey found = survey(plans);
    for (std::size_t k = 0; k < plans.size(); ++k) {
      conventions.learn_from(plans[k].column, found.profiles[k]);
    }
  }

  /// Doubts the first cell that is not of the `kind`. A column that an option forces needs only one
  /// cell that is, and none in a later file.
  void check_cells(const ColumnPlan& plan, Kind kind, const ColumnProfile& profile) {
    const Tally& bad = profile.first_other_than(kind);
    if (bad.count == 0) return;
    const FormatVotes& good = profile.of(kind);
    const Place place{bad.row, plan.column.name};
    const std::string option = the_option(kind == Kind::numeric ? "numeric" : "date");
    const std::string start = in_quotes(bad.text) + " is not " + one_of(kind);
    const bool has_unit = kind == Kind::numeric && !profile.unit().empty();
    const std::string& trained_unit = plan.column.notation.unit;
    request_->source.check_utf8(bad.text, place);
    if (has_unit && !trained_unit.empty()) {
      doubts_.add(plan.field, place,
                  {in_quotes(bad.text), " has another unit than training had, as in ",
                   in_quotes(trained_unit), "; convert the numbers"});
    } else if (has_unit && !plan.is_forced) {
      doubts_.add(
          plan.field, place,
          {start, "; name the column in ", option, " to drop the unit", plan.or_as_categories()});
    } else if (!plan.is_lenient()) {
      const bool on_top = good.count() > 0 && bad.count == 1 && bad.row < good.first().row;
      doubts_.add(
          plan.field, place,
          {start, "; correct it, or list it in ", the_option("missing"), ", or name the column in ",
           option, " to read all such cells as missing", plan.or_as_categories(),
           on_top ? "; pass over a title with " + the_option("skip_lines") : ""});
    } else if (good.count() == 0 && !request_->guide) {
      doubts_.add(plan.field, place, {start, ", nor is any other cell"});
    }
  }

  [[nodiscard]] RowsAhead rows_ahead(const Survey& found) const {
    using Cause = ReadWarning::Cause;
    RowsAhead ahead{
        .count = found.rows, .separator = layout_.separator(), .warnings = layout_.warnings()};
    const auto is_first = [](const ColumnPlan& plan) { return plan.field == 0; };
    if (columns_.has_row_labels && std::none_of(plans_.begin(), plans_.end(), is_first)) {
      ahead.warnings.push_back({Cause::row_labels, found.rows, columns_[0]});
    }
    if (columns_.size() == 1 && found.empty_lines > 0) {
      ahead.warnings.push_back({Cause::empty_lines, found.empty_lines});
    }
    if (const auto label = totals_label(*request_, layout_, found.last_row)) {
      if (request_->needs_target()) {
        request_->source.refuse(
            {found.last_row}, {"the row of ", in_quotes(*label), " looks like totals; set ",
                               the_option("skip_footer"), " to 1 to drop it, or to 0 to keep it"});
      }
      ahead.warnings.push_back({Cause::totals, 1, "", *label});
    }
    return ahead;
  }

  double value(ColumnCoder& coder, const Cell& cell) {
    const Column& column = coder.plan().column;
    if (request_->is_blank(cell.text)) return missing;
    if (!column.is_categorical()) {
      return coder.number(cell.text, read_value(cell.text, column), cell.row);
    }
    const bool is_target = coder.plan().role == Role::target;
    const bool is_suspect = is_target ? is_missing_number(cell.text) : is_missing_marker(cell.text);
    if (!is_suspect || column.notation.is_forced || coder.knows(cell.text)) {
      return coder.category(cell.text, cell.row);
    }
    return is_target ? suspect_class(coder, cell) : coder.unreadable(cell.text, cell.row);
  }

  /// A target such as `NA` or `None` that is no class so far.
  double suspect_class(ColumnCoder& coder, const Cell& cell) {
    const Column& column = coder.plan().column;
    const auto& classes = column.categories;
    if (!classes.empty() && std::all_of(classes.begin(), classes.end(), is_value)) return missing;
    if (is_missing_marker(cell.text)) {
      doubts_.add(coder.plan().field, {cell.row, column.name},
                  {in_quotes(cell.text), " could be a class or a missing target; list it in ",
                   the_option("missing"), " to leave its rows out, or name the column in ",
                   the_option("categorical"), " to keep them"});
    }
    return coder.category(cell.text, cell.row);
  }

  /// The doubts that only a training table's categories show.
  void check_categories(const Schema& schema, const std::vector<ColumnProfile>& profiles) {
    for (std::size_t k = 0; k < plans_.size(); ++k) {
      if (plans_[k].kind_is_set) continue;
      const Column& column = k == 0 ? schema.target : schema.features[k - 1];
      if (!column.is_categorical() || column.is_identifier) continue;
      const Kind likely = profiles[k].likely_kind();
      if (likely != Kind::categorical) check_cells(plans_[k], likely, profiles[k]);
      check_spellings(request_->source, layout_, plans_[k].field, column, doubts_);
    }
  }

  const Request* request_;
  Layout layout_;
  FileColumns columns_;
  std::vector<ColumnPlan> plans_;
  Doubts doubts_;
};

}  // namespace coppice::detail::reading
