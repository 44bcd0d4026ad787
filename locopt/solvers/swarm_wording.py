"""A swarm's own parts, put into words for the report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from locopt.core.exhibits import Method
from locopt.core.model import Model
from locopt.core.text import Text

if TYPE_CHECKING:
    from locopt.solvers.heuristic import Parameter
    from locopt.solvers.swarm import Textbook

BOUNDARIES = {
    "clip": Text("clip to the bound", "截断至边界"),
    "absorb": Text("absorb: stop at the bound", "吸收边界（速度置零）"),
    "reflect": Text("reflect at half speed", "阻尼反射（速度减半）"),
    "reset": Text("reset at random", "越界后随机重置"),
}
PLAIN = Text(
    "Particle swarm optimisation needs only the objective's values, so it suits a model that is not convex or "
    "not smooth. Each particle is one candidate solution, drawn toward its own best position and toward a guide.",
    "粒子群优化算法只需要目标函数值，适用于非凸或不可微的模型。每个粒子代表一个候选解，"
    "在个体最优位置与引导位置的共同作用下移动。",
)
HYBRID = Text(
    "A swarm explores widely but settles slowly, so a local search refines what it finds. "
    "The work of that search is counted among the evaluations.",
    "粒子群的全局探索能力强而局部收敛较慢，因此引入局部搜索对其结果加以改进，局部搜索的计算量一并计入评价次数。",
)


def _move_parameters(swarm: Textbook) -> dict[str, Parameter]:
    parameters: dict[str, Parameter] = {
        "inertia": (
            Text("Inertia w", "惯性权重 w"),
            swarm.inertia.describe(),
            Text("High values explore, low values settle", "取值大利于全局探索，取值小利于局部收敛"),
        ),
        "cognitive": (
            Text("Cognitive factor c1", "个体学习因子 c1"),
            swarm.cognitive.describe(),
            Text("The pull of the particle's own best", "个体最优位置的吸引强度"),
        ),
        "social": (
            Text("Social factor c2", "社会学习因子 c2"),
            swarm.social.describe(),
            Text("The pull of the guide", "引导位置的吸引强度"),
        ),
        "speed_limit": (
            Text("Speed limit", "速度上限"),
            Text("{:g}% of each range", "各维取值范围的 {:g}%").format(100 * swarm.speed_limit),
            Text("Keeps particles from leaping over good regions", "避免粒子越过优良区域"),
        ),
        "boundary": (
            Text("Bounds", "边界处理"),
            BOUNDARIES[swarm.boundary],
            Text("Keeps every point inside the search space", "保证粒子位于搜索空间之内"),
        ),
    }
    if swarm.constriction:
        parameters["constriction"] = (
            Text("Constriction", "压缩因子"),
            Text("Clerc's factor multiplies the new velocity", "新速度整体乘以 Clerc 压缩因子"),
            Text("Makes the paths converge", "保证粒子轨迹收敛"),
        )
    return parameters


def describe(swarm: Textbook, model: Model) -> Method:
    space = swarm.space(model)
    move = space.moves[space.move]
    parameters: list[Parameter] = [
        (
            Text("Particles", "种群规模"),
            str(swarm.particles),
            Text("More cover more ground; fewer get more iterations", "规模越大搜索越广，规模越小迭代越多"),
        ),
        (
            Text("Move", "位置更新方式"),
            move.name,
            Text("Fits the encoding of a solution", "与解的编码方式相适应"),
        ),
        *(row for key, row in _move_parameters(swarm).items() if key in move.options),
        (
            Text("Guide", "引导位置"),
            swarm.leaders.describe(),
            Text("Sets how fast good solutions spread", "决定优良信息的传播速度"),
        ),
        swarm.ranking_parameter(),
        *(
            (
                Text("Added step", "附加策略"),
                step.describe(model),
                Text("Goes beyond the plain swarm", "对标准算法的改进"),
            )
            for step in swarm.all_steps
        ),
    ]
    name = Text("particle swarm optimisation", "粒子群优化算法")
    if swarm.polish:
        name = Text("particle swarm optimisation with local search", "结合局部搜索的混合粒子群优化算法")
    return Method(
        name=name,
        why=PLAIN + HYBRID if swarm.polish else PLAIN,
        equations=list(move.equations),
        parameters=parameters,
        setup=swarm.setup(),
        loop=[
            Text("Give each particle its guide: {}", "为每个粒子选取引导位置：{}").format(
                swarm.leaders.describe()
            ),
            Text("Move the particles by {}", "更新各粒子的位置：{}").format(move.name),
            *(step.describe(model) for step in swarm.all_steps if step.before_costing),
            Text(
                "Evaluate the particles and update their best positions", "计算适应度，更新个体最优与全局最优"
            ),
            *(step.describe(model) for step in swarm.all_steps if not step.before_costing),
        ],
    )
