"""前向传播。补全两个函数，然后运行：nnspec check-code predict.py --language zh"""

import numpy as np  # noqa: F401


def sigmoid(z):
    """对数组 z 的每个元素求 g(z)，并返回结果。"""
    raise NotImplementedError


def predict(Theta1, Theta2, X):
    """返回输出值：每行对应一个样本，每列对应一个输出单元。

    Theta1: 隐藏单元数 × (1 + 输入数)，第一列是偏置
    Theta2: 输出数 × (1 + 隐藏单元数)，第一列同样是偏置
    X: 样本数 × 输入数，不含全为 1 的那一列
    """
    # 1. 在 X 的最前面添上一列 1，可以用 np.insert 或 np.hstack。
    # 2. 乘以 Theta1 的转置，再代入 sigmoid。矩阵乘法写作 @。
    # 3. 对隐藏层的激活值和 Theta2 再做一遍。
    raise NotImplementedError
