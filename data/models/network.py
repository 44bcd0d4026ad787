"""Tune a small neural network: its width, its learning rate and its weight decay."""

import numpy as np

X = np.linspace(-3, 3, 80)[:, None]
Y = np.sin(2 * X) + np.random.default_rng(0).normal(0, 0.1, X.shape)
TRAIN, HELD_OUT = slice(0, None, 2), slice(1, None, 2)


def validation_error(x):
    width, rate, decay = int(x[0]), 10 ** x[1], 10 ** x[2]
    inner, bias = np.random.default_rng(1).normal(0, 2, (2, 1, width))
    outer = np.zeros((width, 1))
    with np.errstate(all="ignore"):  # training that blows up gives NaN, which ranks last
        for _ in range(150):
            hidden = np.tanh(X[TRAIN] @ inner + bias)
            error = (hidden @ outer - Y[TRAIN]) / len(hidden)
            back = error @ outer.T * (1 - hidden**2)
            outer -= rate * (hidden.T @ error + decay * outer)
            inner -= rate * (X[TRAIN].T @ back + decay * inner)
            bias -= rate * back.sum(axis=0)
        return np.mean((np.tanh(X[HELD_OUT] @ inner + bias) @ outer - Y[HELD_OUT]) ** 2)
