# The words of each mistake: a short line, and a long one with the remedy.
# The Chinese and the Korean are model-written.
# `hint` ends a failure's "every row would hold", and failures are in English. A mistake that
# depends on how rows are put into batches has none.

where:
  hidden:
    en: in the step to the hidden layer
    zh: 计算隐藏层时
    ko: 은닉층을 계산할 때
  last:
    en: in the step to the output layer
    zh: 计算输出层时
    ko: 출력층을 계산할 때
  every:
    en: in every layer
    zh: 计算每一层时
    ko: 모든 층에서
  later:
    en: in every step after the first
    zh: 在第一步之后的每一步中
    ko: 첫 단계를 뺀 모든 단계에서
  every_hidden:
    en: in every hidden layer
    zh: 计算每个隐藏层时
    ko: 모든 은닉층에서
  numbered:
    en: in the step with weight matrix {numbers}
    zh: 用第 {numbers} 个权重矩阵计算时
    ko: "{numbers}번째 가중치 행렬로 계산할 때"

no_bias:
  hint:
    en: with no bias
  short:
    en: You left out the bias.
    zh: 你漏掉了偏置。
    ko: 편향을 빠뜨렸습니다.
  long:
    en: >-
      The bias is left out {where}. Add each unit's bias to its sum. If the biases are in the
      matrix, put a 1 in front of the layer's inputs, and use every column.
    zh: "{where}漏掉了偏置。请把每个单元的偏置加到它的加权和上。如果偏置在矩阵里，就在该层输入的最前面添上 1，并用上每一列。"
    ko: "{where} 편향이 빠졌습니다. 유닛마다 합에 편향을 더하세요. 편향이 행렬 안에 있다면 층의 입력 맨 앞에 1을 붙이고 모든 열을 쓰세요."

bias_last:
  hint:
    en: with the bias taken from the last column
  short:
    en: You took the last weight as the bias, but the bias comes first.
    zh: 你把最后一个权重当成了偏置，但偏置在最前面。
    ko: 마지막 가중치를 편향으로 썼습니다. 편향은 맨 앞에 있습니다.
  long:
    en: >-
      The bias unit is put last {where}. The first column of each matrix holds the biases, so the
      1 must come first.
    zh: "{where}把偏置单元放到了最后。每个矩阵的第一列才是偏置，所以 1 必须放在最前面。"
    ko: "{where} 편향 유닛을 맨 뒤에 붙였습니다. 행렬의 첫 열이 편향이므로 1은 맨 앞에 와야 합니다."

bias_through_sigmoid:
  hint:
    en: with the bias unit put through the sigmoid
  short:
    en: You put the bias unit through the sigmoid, but it is always 1.
    zh: 你让偏置单元也经过了 sigmoid，但它始终是 1。
    ko: 편향 유닛을 시그모이드에 넣었습니다. 편향 유닛은 항상 1입니다.
  long:
    en: >-
      The bias unit passes through the sigmoid, so it is g(1) = 0.731 and not 1. Apply the sigmoid
      first, and add the 1 afterwards.
    zh: 偏置单元也经过了 sigmoid，于是成了 g(1) = 0.731，而不是 1。请先算 sigmoid，再添上 1。
    ko: 편향 유닛이 시그모이드를 거쳐 1이 아니라 g(1) = 0.731이 됩니다. 시그모이드를 먼저 적용하고 그다음에 1을 붙이세요.

bias_sign:
  hint:
    en: with the bias subtracted
  short:
    en: You subtracted the bias, but it must be added.
    zh: 你减去了偏置，但应当加上它。
    ko: 편향을 더해야 하는데 뺄셈을 했습니다.
  long:
    en: The bias is subtracted {where}. Add it, with the sign that it already has.
    zh: "{where}减去了偏置。请连同它本身的符号一起加上。"
    ko: "{where} 편향을 더해야 하는데 뺄셈을 했습니다. 원래 부호 그대로 더하세요."

bias_twice:
  hint:
    en: with the bias added twice
  short:
    en: You added the bias twice.
    zh: 你把偏置加了两次。
    ko: 편향을 두 번 더했습니다.
  long:
    en: The bias is added twice {where}. Add it only once.
    zh: "{where}把偏置加了两次，只应当加一次。"
    ko: "{where} 편향을 두 번 더했습니다. 한 번만 더하세요."

bias_before_product:
  hint:
    en: with the bias added before the product
  short:
    en: You added the bias before you multiplied by the weights.
    zh: 你先加了偏置，再乘权重。
    ko: 가중치를 곱하기 전에 편향을 더했습니다.
  long:
    en: >-
      The bias is added before the product {where}. Multiply first, and then add: `W @ a + b`, not
      `W @ (a + b)`.
    zh: "{where}先加了偏置再做乘法。应当先乘后加：是 `W @ a + b`，而不是 `W @ (a + b)`。"
    ko: "{where} 곱하기 전에 편향을 더했습니다. `W @ (a + b)`가 아니라 `W @ a + b`처럼 먼저 곱하고 나서 더하세요."

bias_after_activation:
  hint:
    en: with the bias added after the activation
  short:
    en: You added the bias after the activation, but it is part of z.
    zh: 你在激活函数之后才加偏置，但偏置是 z 的一部分。
    ko: 활성화 함수를 적용한 뒤에 편향을 더했습니다. 편향은 z의 일부입니다.
  long:
    en: >-
      The bias is added after the activation {where}. It belongs inside the brackets: `g(W @ a +
      b)`.
    zh: "{where}在激活函数之后才加偏置。偏置应当写在括号里：`g(W @ a + b)`。"
    ko: "{where} 활성화 함수를 적용한 뒤에 편향을 더했습니다. `g(W @ a + b)`처럼 괄호 안에서 더하세요."

bias_in_every_term:
  hint:
    en: with the bias added once for each input
  short:
    en: You added the bias once for each input, but a unit has only one bias.
    zh: 你对每个输入都加了一次偏置，但每个单元只加一次。
    ko: 입력마다 편향을 더했습니다. 편향은 유닛마다 한 번만 더합니다.
  long:
    en: >-
      The bias is added once for each input {where}. Sum the products first, and then add the bias
      once.
    zh: "{where}对每个输入都加了一次偏置。请先把各乘积加起来，再加一次偏置。"
    ko: "{where} 입력마다 편향을 더했습니다. 곱을 모두 합한 다음 편향을 한 번만 더하세요."

one_bias_for_all:
  hint:
    en: with the first unit's bias for all units
  short:
    en: You used the first unit's bias, but each unit has its own.
    zh: 你用了第一个单元的偏置，但每个单元都有自己的偏置。
    ko: 첫 유닛의 편향을 썼습니다. 편향은 유닛마다 따로 있습니다.
  long:
    en: Every unit gets the first unit's bias {where}. Unit j needs its own, `b[j]`.
    zh: "{where}，所有单元都用了第一个单元的偏置。第 j 个单元应当用自己的 `b[j]`。"
    ko: "{where} 모든 유닛에 첫 유닛의 편향을 썼습니다. j번째 유닛에는 그 유닛의 편향 `b[j]`를 쓰세요."

no_sigmoid:
  hint:
    en: with no sigmoid ('linear')
  short:
    en: "You left out the sigmoid: that is z, not a."
    zh: 你漏掉了 sigmoid：这是 z，不是 a。
    ko: 시그모이드를 빠뜨렸습니다. 그 값은 a가 아니라 z입니다.
  long:
    en: The sigmoid is missing {where}. Each layer must pass on g(z), not z.
    zh: "{where}漏掉了 sigmoid。每一层传出去的应当是 g(z)，而不是 z。"
    ko: "{where} 시그모이드가 빠졌습니다. 각 층은 z가 아니라 g(z)를 내보내야 합니다."

no_activation:
  hint:
    en: with no activation ('linear')
  short:
    en: "You left out the activation: that is z, not a."
    zh: 你漏掉了激活函数：这是 z，不是 a。
    ko: 활성화 함수를 빠뜨렸습니다. 그 값은 a가 아니라 z입니다.
  long:
    en: The activation is missing {where}. The layer must pass on g(z), not z.
    zh: "{where}漏掉了激活函数。这一层传出去的应当是 g(z)，而不是 z。"
    ko: "{where} 활성화 함수가 빠졌습니다. 이 층은 z가 아니라 g(z)를 내보내야 합니다."

other_activation:
  hint:
    en: with the activation {activation}
  short:
    en: You used {activation}, but this layer has another activation.
    zh: 你用了 {activation}，但这一层的激活函数不是它。
    ko: "{activation} 함수를 썼습니다. 이 층의 활성화 함수는 다릅니다."
  long:
    en: It uses {activation} {where}, but the network has another activation there.
    zh: "{where}用了 {activation}，但网络在这里用的是别的激活函数。"
    ko: "{where} {activation} 함수를 썼지만, 이 신경망은 그곳에 다른 활성화 함수를 씁니다."

sigmoid_sign:
  hint:
    en: with g(-z) in place of g(z)
  short:
    en: "You lost the sigmoid's minus sign: that is g(−z)."
    zh: 你丢了 sigmoid 里的负号：这是 g(−z)。
    ko: 시그모이드의 마이너스 부호를 빠뜨렸습니다. 그 값은 g(−z)입니다.
  long:
    en: >-
      The sigmoid has the wrong sign {where}: it gives g(-z). It needs its minus sign, as in `1 /
      (1 + np.exp(-z))`.
    zh: "{where}，sigmoid 的符号反了，算出的是 g(-z)。别丢了负号：`1 / (1 + np.exp(-z))`。"
    ko: "{where} 시그모이드의 부호가 반대여서 g(-z)가 나옵니다. `1 / (1 + np.exp(-z))`처럼 마이너스 부호가 있어야 합니다."

sigmoid_formula:
  hint:
    en: with a mistyped sigmoid
  short:
    en: You mistyped the sigmoid, which is 1 / (1 + exp(−z)).
    zh: 你把 sigmoid 写错了，它是 1 / (1 + exp(−z))。
    ko: 시그모이드 식을 잘못 썼습니다. 올바른 식은 1 / (1 + exp(−z))입니다.
  long:
    en: >-
      The sigmoid's formula is mistyped. Compare its brackets and its plus sign with `1 / (1 +
      np.exp(-z))`.
    zh: sigmoid 的公式写错了。请对照 `1 / (1 + np.exp(-z))` 检查括号和加号。
    ko: 시그모이드 식을 잘못 적었습니다. 괄호와 더하기 부호를 `1 / (1 + np.exp(-z))` 식과 비교해 보세요.

sigmoid_twice:
  hint:
    en: with the sigmoid applied twice
  short:
    en: You applied the sigmoid twice.
    zh: 你用了两次 sigmoid。
    ko: 시그모이드를 두 번 적용했습니다.
  long:
    en: The sigmoid is applied twice {where}. Apply it only once.
    zh: "{where}用了两次 sigmoid，只应当用一次。"
    ko: "{where} 시그모이드를 두 번 적용했습니다. 한 번만 적용하세요."

softmax_over_batch:
  short:
    en: You took one softmax over all the examples.
    zh: 你对所有样本一起做了一次 softmax。
    ko: 모든 예제를 묶어 소프트맥스를 한 번 계산했습니다.
  long:
    en: >-
      The softmax sums over the whole batch. The outputs of each example must add up to 1, so give
      the sum an `axis`, and `keepdims=True`.
    zh: softmax 对整批样本求了和。每个样本的输出之和都应当是 1，所以求和时要指定 `axis`，并加上 `keepdims=True`。
    ko: 소프트맥스에서 배치 전체의 합으로 나누었습니다. 예제마다 출력의 합이 1이어야 하므로, 합을 구할 때 `axis`와 `keepdims=True`를 지정하세요.

softmax_wrong_axis:
  short:
    en: You took the softmax across the examples, and not across the classes.
    zh: 你在样本之间做了 softmax，而不是在类别之间。
    ko: 클래스가 아니라 예제 방향으로 소프트맥스를 계산했습니다.
  long:
    en: >-
      The softmax runs along the wrong axis, across the examples. Use the other axis, so that the
      outputs of each example add up to 1.
    zh: softmax 的轴用错了，是在样本之间归一化。请换另一个轴，使每个样本的输出之和为 1。
    ko: 소프트맥스의 축이 틀려서 예제 방향으로 계산됩니다. 다른 축을 써서 예제마다 출력의 합이 1이 되게 하세요.

softmax_without_exp:
  hint:
    en: with a softmax that lacks its exp
  short:
    en: You left exp out of the softmax.
    zh: 你漏掉了 softmax 里的 exp。
    ko: 소프트맥스에서 exp를 빠뜨렸습니다.
  long:
    en: The softmax lacks its `exp`. Divide exp(z) by the sum of exp(z), and not z by the sum of z.
    zh: softmax 漏掉了 `exp`。应当用 exp(z) 除以各 exp(z) 之和，而不是用 z 除以各 z 之和。
    ko: 소프트맥스에 `exp`가 빠졌습니다. z를 z의 합으로 나누지 말고, exp(z)를 exp(z)의 합으로 나누세요.

softmax_not_divided:
  hint:
    en: with a softmax that is not divided by its sum
  short:
    en: "You did not divide by the sum: that is exp(z)."
    zh: 你没有除以总和：这是 exp(z)。
    ko: 합으로 나누지 않았습니다. 그 값은 exp(z)입니다.
  long:
    en: The softmax stops at exp(z). Divide that by its sum over the classes.
    zh: softmax 只算到了 exp(z)，还要除以它在各类别上的总和。
    ko: 소프트맥스를 exp(z)까지만 계산했습니다. 모든 클래스에 걸친 합으로 나누세요.

softmax_twice:
  hint:
    en: with the softmax applied twice
  short:
    en: You applied the softmax twice.
    zh: 你用了两次 softmax。
    ko: 소프트맥스를 두 번 적용했습니다.
  long:
    en: The softmax is applied twice. Apply it only once.
    zh: softmax 用了两次，只应当用一次。
    ko: 소프트맥스를 두 번 적용했습니다. 한 번만 적용하세요.

transposed:
  hint:
    en: with the matrix transposed
  short:
    en: You read a column of the matrix, but a unit's weights are a row.
    zh: 你读的是矩阵的一列，但一个单元的权重在同一行。
    ko: 행렬의 열을 읽었습니다. 한 유닛의 가중치는 한 행에 있습니다.
  long:
    en: >-
      The weight matrix is used the wrong way round {where}; transposed, it gives the right
      answers. A matrix has a row for each unit, so rows of examples need `a @ Theta.T`.
    zh: "{where}，权重矩阵的方向反了，转置之后结果才正确。矩阵的每一行对应一个单元，所以样本按行排列时应写 `a @ Theta.T`。"
    ko: >-
      {where} 가중치 행렬의 방향이 반대입니다. 전치해야 맞는 답이 나옵니다. 행렬의 한 행이
      유닛 하나이므로, 예제가 행으로 놓여 있으면 `a @ Theta.T`로 계산하세요.

no_standardize:
  hint:
    en: without 'standardize'
  short:
    en: You did not standardise the inputs.
    zh: 你没有对输入做标准化。
    ko: 입력을 표준화하지 않았습니다.
  long:
    en: >-
      The inputs are not standardised {where}. First subtract each input's mean, and divide by its
      standard deviation.
    zh: "{where}没有对输入做标准化。请先减去各输入的均值，再除以它的标准差。"
    ko: "{where} 입력을 표준화하지 않았습니다. 먼저 입력마다 평균을 빼고 표준편차로 나누세요."

bias_broadcast:
  short:
    en: You added a column of biases to a flat list of sums.
    zh: 你把一列偏置加到了一维的加权和上。
    ko: 1차원인 합에 열 모양의 편향을 더했습니다.
  long:
    en: >-
      The biases are a column, but the input is flat, so NumPy adds every bias to every sum
      {where}. Make the input a column with `x.reshape(-1, 1)`, or make the biases flat.
    zh: 偏置是一列，而输入是一维数组，所以{where}，NumPy 把每个偏置都加到了每个加权和上。请用 `x.reshape(-1, 1)` 把输入变成一列，或者把偏置变成一维。
    ko: >-
      편향은 열인데 입력은 1차원이어서, {where} NumPy가 모든 편향을 모든 합에 더합니다.
      `x.reshape(-1, 1)`로 입력을 열로 만들거나 편향을 1차원으로 만드세요.
