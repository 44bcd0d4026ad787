"""A shop reorders when its stock is low. Demand is random, so each simulated season costs something else."""


def daily_cost(x, rng):  # locopt passes `rng`, so one seed gives one answer
    reorder_point, order_size = x
    stock, cost, days = reorder_point + order_size, 0.0, 120
    for demand in rng.poisson(20, days).tolist():
        cost += 5 * max(demand - stock, 0)  # lost sales
        stock = max(stock - demand, 0)
        cost += 0.1 * stock  # holding
        if stock <= reorder_point:
            stock, cost = stock + order_size, cost + 30
    return cost / days
