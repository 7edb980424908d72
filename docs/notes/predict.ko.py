"""순전파. 두 함수를 완성한 뒤 실행하세요: nnspec check-code predict.py --language ko"""

import numpy as np  # noqa: F401


def sigmoid(z):
    """배열 z의 원소마다 g(z)를 구해 반환합니다."""
    raise NotImplementedError


def predict(Theta1, Theta2, X):
    """출력값을 반환합니다. 예제마다 한 행, 출력 유닛마다 한 열입니다.

    Theta1: 은닉 유닛 수 × (1 + 입력 수), 첫 열이 편향
    Theta2: 출력 수 × (1 + 은닉 유닛 수), 마찬가지로 첫 열이 편향
    X: 예제 수 × 입력 수, 1로 채운 열은 없음
    """
    # 1. X의 맨 앞에 1로 채운 열을 붙입니다. np.insert나 np.hstack을 쓰면 됩니다.
    # 2. Theta1의 전치를 곱하고 시그모이드를 적용합니다. 행렬 곱은 @입니다.
    # 3. 은닉층의 활성값과 Theta2로 같은 계산을 한 번 더 합니다.
    raise NotImplementedError
