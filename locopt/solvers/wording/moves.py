"""The standard moves in words and equations."""

from __future__ import annotations

from locopt.core.swarm import MoveDescription
from locopt.core.text import Math, Text

DRAWN = Text(
    "Each particle is drawn toward its own best position and toward a guide.",
    "粒子在个体最优位置与引导位置的共同作用下移动。",
)
VELOCITY_RULE = Math(r"v_i \leftarrow w v_i + c_1 r_1 (b_i - x_i) + c_2 r_2 (g_i - x_i)")
VELOCITY_EQUATIONS = (
    (
        VELOCITY_RULE,
        Text(
            "Particle i is at x with velocity v, remembers its best position b and follows the guide g. "
            "The numbers r are uniform on [0, 1], drawn anew for each particle and dimension.",
            "其中 x、v 为粒子 i 的位置与速度，b 为个体最优位置，g 为引导位置；"
            "r 为 [0, 1] 上的均匀随机数，对每个粒子的每一维独立抽取。",
        ),
    ),
    (Math(r"x_i \leftarrow x_i + v_i"), Text("", "")),
)
SWAP_EQUATIONS = (
    (
        Math(r"v_i \leftarrow w v_i \oplus \alpha_1 (b_i - x_i) \oplus \alpha_2 (g_i - x_i)"),
        Text(
            "A velocity v is a sequence of swaps. The difference of two orders is the sequence that turns one into "
            "the other, a sum joins sequences, and a coefficient is the chance of keeping each swap. The chances "
            "for the best order b and the guide g are c1 r1 / 4 and c2 r2 / 4, with r uniform on [0, 1].",
            "速度 v 定义为交换序：两个排列之差是把其一变为另一个的交换序，加法表示交换序的拼接，"
            "系数表示每个交换子被保留的概率。"
            "个体最优 b 与引导排列 g 对应的概率分别为 c1 r1 / 4 与 c2 r2 / 4，r 为 [0, 1] 上的均匀随机数。",
        ),
    ),
)

VELOCITY = MoveDescription(Text("the velocity update", "速度—位置更新"), DRAWN, VELOCITY_EQUATIONS)
QUANTUM = MoveDescription(
    Text("the quantum-behaved move (QPSO)", "量子行为更新（QPSO）"),
    Text(
        "A particle has no velocity. Its next position is drawn round a point between its own best and a guide.",
        "粒子不设速度，其新位置在个体最优位置与引导位置之间的吸引点附近随机产生。",
    ),
    (
        (
            Math(r"x_i \leftarrow r b_i + (1 - r) g_i \pm \beta |m - x_i| \ln \frac{1}{u}"),
            Text(
                "Here b is the particle's best position, g its guide and m the mean of all best positions. "
                "The numbers r and u are uniform on (0, 1), and the factor before the bars falls from 1 to 0.5.",
                "其中 b 为个体最优位置，g 为引导位置，m 为平均最优位置，r、u 为 (0, 1) 上的均匀随机数，"
                "收缩—扩张系数由 1 线性降至 0.5。",
            ),
        ),
    ),
)
SWAPS = MoveDescription(Text("swap sequences", "交换序"), DRAWN, SWAP_EQUATIONS)
SWAPS_AND_PMX = MoveDescription(
    Text("swap sequences and partially mapped crossover (PMX)", "交换序与部分映射交叉（PMX）"),
    DRAWN
    + Text(
        "It then takes a random segment of the guide by PMX.",
        "随后通过部分映射交叉吸收引导排列的一个随机片段。",
    ),
    SWAP_EQUATIONS,
)
PMX = MoveDescription(
    Text("partially mapped crossover (PMX)", "部分映射交叉（PMX）"),
    Text(
        "A particle has no velocity. It takes a random segment of its own best order, and then one of a guide.",
        "粒子不设速度，而是依次与个体最优排列、引导排列作部分映射交叉。",
    ),
)
KEYS = MoveDescription(
    Text("the velocity update on random keys", "随机键编码下的速度—位置更新"),
    DRAWN
    + Text(
        "An item's key is its place in the order, and sorting the new keys gives the next order.",
        "各元素的键值取其在排列中的位次，对更新后的键值排序即得到新的排列。",
    ),
    VELOCITY_EQUATIONS,
)
BLEND = MoveDescription(
    Text("crossover with a guide", "与引导解交叉"),
    Text(
        "A particle has no velocity. Its next position is a crossover of its own best solution and a guide, which "
        "keeps what the two share. A child that equals one of them is mutated.",
        "粒子不设速度，其新位置由个体最优解与引导解交叉得到，二者的共同部分予以保留；若子代与某一父代相同，则对其执行变异。",
    ),
)


def with_random_swap(move: MoveDescription, chance: float) -> MoveDescription:
    name = Text("{}, with a random swap", "{}及随机交换").format(move.name)
    swap = Text(
        "Last, two random items are swapped with the chance {:g}, so that equal particles can part again.",
        "最后以 {:g} 的概率随机交换两个元素，避免种群趋同后停滞。",
    )
    return MoveDescription(name, move.explanation + swap.format(chance), move.equations)


def binary(exchange_chance: float) -> MoveDescription:
    exchange = Text(
        "Then one item is exchanged at random with the chance {:g}, so that equal particles can part again.",
        "随后以 {:g} 的概率随机交换一项，避免种群趋同后停滞。",
    )
    symbols = Text(
        "A position x has 1 for each chosen item and 0 for the others. With b its best and g its guide, the "
        "items with the greatest x + v are chosen next.",
        "位置 x 为 0-1 向量，取 1 表示选中该项；b 为个体最优，g 为引导位置。按下式更新速度后，"
        "选取 x + v 最大的若干项作为新位置。",
    )
    return MoveDescription(
        Text("the velocity update on 0-1 vectors, with a random exchange", "0-1 向量上的速度更新及随机交换"),
        DRAWN + exchange.format(exchange_chance),
        ((VELOCITY_RULE, symbols),),
    )
