"""From a result to the blocks of its report. The prose says only what the run measured."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from locopt.core.conclusion import Conclusion
from locopt.core.report_data import Method, Paragraph, Section, Table
from locopt.core.text import Math, Text, brief, figure, percent
from locopt.report import contributions, progress
from locopt.report.blocks import Block, Document, Equation, Flowchart, Heading, Listing
from locopt.report.reproduction import Reproduction

STATUSES = {
    "optimal": Text("optimal (proved)", "最优（已证明）"),
    "feasible": Text("feasible", "可行"),
    "not-found": Text("no valid plan found", "未找到可行方案"),
    "infeasible": Text("infeasible (proved)", "无可行方案（已证明）"),
}
ENDINGS = {
    "seconds": Text("its time was up", "达到时间上限"),
    "evaluations": Text("its evaluations were spent", "达到评价次数上限"),
    "iterations": Text("its iterations were done", "达到迭代次数上限"),
    "stall": Text("it had stopped improving", "连续多代无改进"),
    "target": Text("it reached the target", "达到给定目标值"),
    "gap": Text("the proved gap was small enough", "已证间隙达到要求"),
    "callback": Text("the callback ended it", "回调函数要求终止"),
    "interrupted": Text("it was interrupted", "被用户中断"),
    "finished": Text("the method could do no more", "算法运行完毕"),
}


def compose(
    result: Conclusion,
    reproduction: Reproduction,
    title: str | None = None,
    sections: Sequence[Section] = (),
    origin: Text | None = None,
    with_landscape: bool = True,
) -> Document:
    """The whole report. `sections` and `origin` come from a study whose best run is `result`."""
    model = result.problem.model
    drawn = progress.map_of(result, with_landscape)
    blocks = [
        Paragraph(text=verdict(result) + (origin or Text("", ""))),
        *([drawn] if drawn else []),
        *_model(result),
        *_method(result),
        *_plan(result),
        *(block for section in sections for block in (Heading(heading=section.title), *section.items)),
        *reproduction.blocks(),
    ]
    frames = [(iteration, model.presenter.sketch(points, best)) for iteration, points, best in result.trace]
    return Document(
        title=title or model.presenter.statement().title,
        result=result.to_dict(),
        blocks=blocks,
        files=(result.solution.files() if result.solution else {}) | reproduction.files(),
        frames=frames,
    )


def _with_unit(value: float, unit: Text | str) -> Text:
    return (
        Text("{} {}", "{} {}").format(figure(value, 8), unit)
        if str(unit)
        else Text("{}", "{}").format(figure(value, 8))
    )


def verdict(result: Conclusion) -> Text:
    """The result in two sentences."""
    if result.objective is None:
        proved = result.status == "infeasible"
        opening = (
            Text("No plan exists.", "不存在可行方案。")
            if proved
            else Text("No valid plan was found.", "未找到可行方案。")
        )
        return opening + (result.reason or Text("", ""))
    statement = result.problem.model.presenter.statement()
    if result.front is not None:
        return Text(
            "The front holds {} plans, none better than another in every objective. The one at its knee is shown.",
            "共得到 {} 个互不支配的方案，下文给出其中位于拐点处的折中方案。",
        ).format(len(result.front))
    found = Text("{}: {}.", "所得方案的{}为 {}。").format(
        statement.objectives[0], _with_unit(result.objective, statement.units[0])
    )
    if result.status == "optimal":
        return found + Text("This is proved optimal.", "已证明该方案为最优方案。")
    if result.gap is None:
        return found + Text(
            "No bound was proved, so a better plan may exist.",
            "本次计算未给出最优值的界，不排除存在更优方案。",
        )
    return found + Text(
        "It is proved that no plan is more than {} better.",
        "已证明任何可行方案相对该方案的改进幅度都不超过 {}。",
    ).format(percent(result.gap, up=True))


def _equations(equations: Sequence[tuple[Math, Text]]) -> Iterator[Block]:
    for formula, meaning in equations:
        if meaning.en:
            yield Paragraph(text=meaning)
        yield Equation(formula=formula)


def _model(result: Conclusion) -> Iterator[Block]:
    model = result.problem.model
    statement = model.presenter.statement()
    yield Heading(heading=Text("Model", "模型建立"))
    yield Paragraph(text=sum(statement.notes, statement.summary), see=["symbols"])
    headers = [Text("Symbol", "符号"), Text("Meaning", "含义")]
    yield Table.of_rows("symbols", Text("Notation", "符号说明"), headers, statement.symbols)
    yield from _equations(statement.equations)
    if model.presenter.sources:
        yield Paragraph(
            text=Text("The data was read straight from its sources.", "模型所用数据均直接读自原始文件。"),
            see=["data"],
        )
        headers = [Text("Source", "数据来源"), Text("Rows", "行数"), Text("Columns used", "所用字段")]
        rows = [
            (Text(source.file, source.file.replace(", sheet ", "，工作表 ")), source.rows, source.facts())
            for source in model.presenter.sources
        ]
        yield Table.of_rows("data", Text("The data", "数据说明"), headers, rows)


def pseudocode(method: Method) -> list[Text | str]:
    steps = [
        *method.setup,
        Text("while the budget is not spent:", "当未满足终止条件时，重复："),
        *(Text("    {}", "    {}").format(step) for step in method.loop),
        Text("Return the best valid solution", "输出最好的可行解"),
    ]
    return [Text("{:2}  {}", "{:2}  {}").format(number, step) for number, step in enumerate(steps, 1)]


def _method(result: Conclusion) -> Iterator[Block]:
    model = result.problem.model
    method = result.solver.describe(model, result.outcome.contributions)
    yield Heading(heading=Text("Method", "求解算法"))
    yield Paragraph(
        text=Text("The model was solved by {}.", "本文采用{}求解上述模型。").format(method.name) + method.why
    )
    yield from _equations(method.equations)
    budget = result.budget.completed_by(result.solver.default_budget(model))
    limit = (
        Text("Budget", "终止条件"),
        budget.describe(),
        Text("The first limit reached ends the search", "满足任一条件即终止"),
    )
    headers = [Text("Parameter", "参数"), Text("Value", "取值"), Text("Role", "作用")]
    yield Paragraph(
        text=Text("The settings and steps are those that ran.", "所列参数与步骤均为实际运行时所采用。"),
        see=["parameters", "flowchart"],
    )
    yield Table.of_rows(
        "parameters", Text("Settings of the algorithm", "算法参数设置"), headers, [*method.parameters, limit]
    )
    yield Flowchart(title=Text("Flow of the algorithm", "算法流程图"), setup=method.setup, loop=method.loop)
    yield Listing(caption=Text("Pseudocode", "算法伪代码"), lines=pseudocode(method))


def _summary(result: Conclusion) -> Table:
    statement, outcome = result.problem.model.presenter.statement(), result.outcome
    values = result.solution.values() if result.solution else []
    side = (
        Text("Lower bound", "最优值下界")
        if result.problem.model.sense > 0
        else Text("Upper bound", "最优值上界")
    )
    rows: list[tuple[Text, Text | str | int]] = [
        (Text("Status", "求解状态"), STATUSES[result.status]),
        *((statement.label(i), figure(value, 8)) for i, value in enumerate(values)),
        *(
            [(side.with_unit(statement.units[0]), figure(result.bound, 8))]
            if result.bound is not None
            else []
        ),
        *([(Text("Gap", "相对间隙"), percent(result.gap, up=True))] if result.gap is not None else []),
        (Text("Evaluations", "评价次数"), figure(outcome.evaluations)),
        (Text("Iterations", "迭代次数"), figure(outcome.iterations)),
        (Text("Search time (s)", "搜索耗时（s）"), brief(outcome.seconds)),
        (Text("Seed", "随机种子"), str(outcome.seed)),
    ]
    return Table.of_rows(
        "summary", Text("The result", "求解结果汇总"), [Text("Item", "项目"), Text("Value", "数值")], rows
    )


def _plan(result: Conclusion) -> Iterator[Block]:
    outcome, solution = result.outcome, result.solution
    account = verdict(result)
    if result.bound is not None and outcome.proof.method:
        account += Text("The bound comes from {}.", "最优值的界由{}得到。").format(outcome.proof.method)
    if outcome.found_by_proof:
        account += Text(
            "This plan was met while the bound was proved, and is better than the search's own.",
            "该方案是在证明最优值的界的过程中得到的，优于搜索阶段的结果。",
        )
    if outcome.evaluations:
        account += Text("The search ended because {}.", "搜索因{}而结束。").format(ENDINGS[outcome.stopped])
    exhibits = [
        *progress.front(result),
        *(solution.tables() if solution else []),
        *(solution.charts() if solution else []),
    ]
    yield Heading(heading=Text("Results", "求解结果"))
    yield Paragraph(text=account, see=["map", "summary", *(exhibit.name for exhibit in exhibits[:1])])
    yield _summary(result)
    yield from exhibits
    charts = progress.charts(result)
    account_of_parts = list(contributions.blocks(result))
    if charts or account_of_parts:
        yield Heading(heading=Text("Convergence", "收敛性分析"))
    yield from account_of_parts
    if charts:
        last = Text(
            "The last improvement came in iteration {:,} of {:,}.",
            "算法共迭代 {1:,} 次，最后一次改进出现在第 {0:,} 次迭代。",
        )
        last = (
            last
            if outcome.iterations
            else Text("The search ended in its first iteration.", "搜索在首轮迭代中结束。")
        )
        yield Paragraph(
            text=last.format(outcome.improved_at, outcome.iterations), see=[chart.name for chart in charts]
        )
        yield from charts
