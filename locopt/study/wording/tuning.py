"""The chapter on tuning."""

from __future__ import annotations

from locopt.core.text import Text

HEADING = Text("Tuning", "参数调优")
TITLE = Text("The settings tried", "各参数组合的求解结果")
BEST_MEDIAN = Text(
    "Of the {count} settings tried for {solver}, the best median is at {setting}.",
    "对 {solver} 的 {count} 组参数进行试验，{setting} 时中位数最好。",
)

CONFIRMATION = Text(
    "The best of many is flattered by luck, so it was run again on fresh seeds. There it is {verdict} the "
    "setting as written (rank-sum test, p = {p}).",
    "为排除择优带来的偶然性，另取一组随机种子重新运行，该组参数{verdict}（秩和检验，p = {p}）。",
)
BETTER = Text("significantly better than", "显著优于原参数")
WORSE = Text("significantly worse than", "显著劣于原参数")
NO_DIFFERENT = Text("not significantly different from", "与原参数无显著差异")

CONFIRMATION_TITLE = Text("The check on fresh seeds", "新种子下的验证结果")
SETTING = Text("Setting", "参数")
TUNED = Text("Tuned", "调优后")
AS_WRITTEN = Text("As written", "原参数")
