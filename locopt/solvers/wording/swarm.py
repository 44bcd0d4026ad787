"""The swarm in words."""

from __future__ import annotations

from locopt.core.report_data import Method
from locopt.core.swarm import MoveDescription
from locopt.core.text import Text
from locopt.solvers.wording.methods import Parameter, ranking_parameter

OWN_MOVE = Text("the given move", "自定义的位置更新")
CLERC = Text("Clerc's factor multiplies the new velocity", "新速度整体乘以 Clerc 压缩因子")
SHARE_OF_RANGE = Text("{:g}% of each range", "各维取值范围的 {:g}%")
BOUNDARIES = {
    "clip": Text("clip to the bound", "截断至边界"),
    "absorb": Text("absorb: stop at the bound", "吸收边界（速度置零）"),
    "reflect": Text("reflect at half speed", "阻尼反射（速度减半）"),
    "reset": Text("reset at random", "越界后随机重置"),
}
# The name and the role of each option of a move.
MOVE_OPTIONS = {
    "inertia": (
        Text("Inertia weight w", "惯性权重 w"),
        Text("High values explore, low values converge", "取值大利于全局探索，取值小利于局部收敛"),
    ),
    "cognitive": (
        Text("Cognitive factor c1", "个体学习因子 c1"),
        Text("The pull of the particle's own best", "个体最优位置的吸引强度"),
    ),
    "social": (
        Text("Social factor c2", "社会学习因子 c2"),
        Text("The pull of the guide", "引导位置的吸引强度"),
    ),
    "constriction": (Text("Constriction", "压缩因子"), Text("Makes the paths converge", "保证粒子轨迹收敛")),
    "speed_limit": (
        Text("Speed limit", "速度上限"),
        Text("Keeps particles from leaping over good regions", "避免粒子越过优良区域"),
    ),
    "boundary": (
        Text("Bounds", "边界处理"),
        Text("Keeps every point inside the search space", "保证粒子位于搜索空间之内"),
    ),
}
SWARM = Text(
    "Particle swarm optimisation keeps a population of candidate solutions, the particles, and each remembers the "
    "best position that it has had.",
    "粒子群优化算法维护一组候选解（粒子），每个粒子记录自身的历史最优位置。",
)
HYBRID = Text(
    "A local search refines what the swarm finds, and its work is counted among the evaluations.",
    "算法引入局部搜索对粒子加以改进，其计算量一并计入评价次数。",
)
UNMOVED = Text(
    "The solver was set up as a particle swarm, but the search ended before any particle had moved, so the swarm "
    "has no part in this plan.",
    "求解器虽按粒子群算法设置，但搜索在粒子首次移动之前即已结束，故所得方案与粒子的位置更新无关。",
)


def method(
    *,
    particles: int,
    move: MoveDescription,
    move_settings: dict[str, Text],
    topology: Text,
    ranking: Text,
    setup: list[Text],
    before_evaluation: list[Text],
    after_evaluation: list[Text],
    with_local_search: bool,
) -> Method:
    parameters: list[Parameter] = [
        (
            Text("Particles", "种群规模"),
            str(particles),
            Text("More cover more ground; fewer get more iterations", "规模越大搜索越广，规模越小迭代越多"),
        ),
        (
            Text("Move", "位置更新方式"),
            move.name,
            Text("Fits the encoding of a solution", "与解的编码方式相适应"),
        ),
    ]
    for key, value in move_settings.items():
        name, role = MOVE_OPTIONS[key]
        parameters.append((name, value, role))
    parameters += [
        (
            Text("Guide", "引导位置"),
            topology,
            Text("Sets how fast good solutions spread", "决定优良信息的传播速度"),
        ),
        ranking_parameter(ranking),
    ]
    for step in (*before_evaluation, *after_evaluation):
        parameters.append(
            (Text("Added step", "附加策略"), step, Text("Goes beyond the plain swarm", "对标准算法的改进"))
        )
    name = Text("particle swarm optimisation", "粒子群优化算法")
    why = SWARM + move.explanation
    if with_local_search:
        name = Text("particle swarm optimisation with local search", "结合局部搜索的混合粒子群优化算法")
        why += HYBRID
    loop = [
        Text("Give each particle its guide: {}", "为每个粒子选取引导位置：{}").format(topology),
        Text("Move the particles by {}", "更新各粒子的位置：{}").format(move.name),
        *before_evaluation,
        Text("Evaluate the particles and update their best positions", "计算适应度，更新个体最优与全局最优"),
        *after_evaluation,
    ]
    return Method(
        name=name, why=why, equations=list(move.equations), parameters=parameters, setup=setup, loop=loop
    )


def unmoved(particles: int, setup: list[Text], search: Text | None) -> Method:
    """A swarm whose search ended in its first iteration."""
    if search is None:
        name = Text("taking the best of the starting solutions", "初始解择优")
        step = Text("Evaluate the next starting solution", "评价下一个初始解")
    else:
        name = search
        step = Text("Improve the next starting solution by {}", "对下一个初始解执行{}").format(search)
    count = (
        Text("Starting solutions", "初始解个数"),
        str(particles),
        Text("Taken in turn while the budget lasts", "在满足终止条件之前依次处理"),
    )
    return Method(name=name, why=UNMOVED, parameters=[count], setup=setup, loop=[step])
