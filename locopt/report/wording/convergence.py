"""The chapter on convergence."""

from __future__ import annotations

from locopt.core.text import Text

HEADING = Text("Convergence", "收敛性分析")
LAST_IMPROVEMENT = Text(
    "The last improvement came in iteration {last:,} of {iterations:,}.",
    "算法共迭代 {iterations:,} 次，最后一次改进出现在第 {last:,} 次迭代。",
)
ENDED_AT_ONCE = Text("The search ended in its first iteration.", "搜索在首轮迭代中结束。")

ITERATION = Text("Iteration", "迭代次数")
CONVERGENCE_TITLE = Text("Convergence of the search", "算法收敛曲线")
BEST_SO_FAR = Text("Best so far", "当前最优")
PROVED_BOUND = Text("Proved bound", "已证明的界")
DIVERSITY_TITLE = Text("Diversity of the population", "种群多样性变化曲线")
DIVERSITY = Text("Diversity (1 is random)", "多样性（随机分布为 1）")
PENALTY_TITLE = Text("Weight of the penalty", "罚因子变化曲线")
PENALTY = Text("Penalty", "罚因子")
FEASIBLE_SHARE_TITLE = Text("Share of feasible solutions", "种群中可行解的比例")
FEASIBLE_SHARE = Text("Feasible solutions (%)", "可行解比例（%）")

CONTRIBUTIONS_TITLE = Text("What each part of the method contributed", "算法各环节的贡献")
CONTRIBUTIONS = Text(
    "Each new best solution is credited to the part that found it, though an earlier part may have prepared it. "
    "Gains are counted from the first feasible solution.",
    "每次得到的更优解均记在直接产生该解的环节名下，此前的环节可能起到铺垫作用；改进量自第一个可行解起累计。",
)
PART = Text("Part", "环节")
EVALUATIONS = Text("Evaluations", "评价次数")
IMPROVEMENTS = Text("New best solutions", "得到更优解的次数")
GAIN = Text("Gain in the objective", "目标值改进量")


def as_label(part: Text) -> Text:
    """A phrase from within a sentence, as the first cell of a row."""
    return Text(part.en[:1].upper() + part.en[1:], part.zh.strip())
