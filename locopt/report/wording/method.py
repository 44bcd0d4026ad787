"""The chapter on the method."""

from __future__ import annotations

from locopt.core.text import Text

HEADING = Text("Method", "求解算法")
SOLVED_BY = Text("The model was solved by {method}.", "本文采用{method}求解上述模型。")
AS_IT_RAN = Text("The settings and steps are those that ran.", "所列参数与步骤均为实际运行时所采用。")

PARAMETERS_TITLE = Text("Settings of the algorithm", "算法参数设置")
PARAMETERS_HEADERS = (Text("Parameter", "参数"), Text("Value", "取值"), Text("Role", "作用"))
BUDGET = Text("Budget", "终止条件")
BUDGET_ROLE = Text("The first limit reached ends the search", "满足任一条件即终止")

FLOWCHART_TITLE = Text("Flow of the algorithm", "算法流程图")
PSEUDOCODE_TITLE = Text("Pseudocode", "算法伪代码")
NUMBERED_LINE = Text("{number:2}  {step}", "{number:2}  {step}")
WHILE = Text("while the budget is not spent:", "当未满足终止条件时，重复：")
IN_LOOP = Text("    {step}", "    {step}")
RETURN_BEST = Text("Return the best feasible solution", "输出最好的可行解")
