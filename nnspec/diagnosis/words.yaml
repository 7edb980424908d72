# The words of a diagnosis. The Chinese and the Korean are model-written.

# Verdicts
right:
  en: "`{name}` is right on all {networks} test networks."
  zh: "`{name}` 在全部 {networks} 个测试网络上都正确。"
  ko: "`{name}` 함수는 테스트 신경망 {networks}개에서 모두 맞는 답을 냅니다."
wrong:
  en: "`{name}` is not right yet."
  zh: "`{name}` 还不正确。"
  ko: "`{name}` 함수는 아직 맞지 않습니다."
unknown:
  en: Its answers match no mistake that nnspec knows, so the cause is unknown. Print each layer, and compare it with the example below.
  zh: 它的结果与 nnspec 已知的错误都不相符，所以原因不明。请打印每一层的值，与下面的例子逐一比较。
  ko: 결과가 nnspec이 아는 어떤 실수와도 일치하지 않아 원인을 알 수 없습니다. 층마다 값을 출력해 아래 예와 비교해 보세요.
raised:
  en: "It stops with an error, which matches no mistake that nnspec knows. Look at this line, and at the shapes there:"
  zh: 它运行时出错，而且与 nnspec 已知的错误都不相符。请看这一行，以及其中各数组的形状：
  ko: 실행 중 오류가 나며, nnspec이 아는 어떤 실수와도 일치하지 않습니다. 다음 줄과 그 줄에 나오는 배열의 크기를 살펴보세요.
either:
  en: Each of these mistakes gives exactly its answers, so look for all of them.
  zh: 下面每一种错误都会得到完全相同的结果，请逐一检查。
  ko: 다음 실수는 모두 똑같은 결과를 내므로 하나씩 확인해 보세요.
labels_hide:
  en: Labels show only which output is largest. They cannot show a missing sigmoid on the output layer. To test that too, return the outputs.
  zh: 标签只能说明哪个输出最大，看不出输出层是否漏了 sigmoid。要想连这一点也测试，请返回输出值。
  ko: 레이블로는 어느 출력이 가장 큰지만 알 수 있어서, 출력층의 시그모이드가 빠져도 드러나지 않습니다. 이것까지 테스트하려면 출력값을 반환하세요.
other_parts:
  en: It returns other values too, such as hidden layers. Those were not checked.
  zh: 它还返回了别的值（例如隐藏层），这些值没有检查。
  ko: 은닉층 같은 다른 값도 함께 반환하지만, 그 값은 검사하지 않았습니다.

# Conventions
called:
  en: It was called as `{name}({arguments})`.
  zh: 调用方式是 `{name}({arguments})`。
  ko: "`{name}({arguments})` 형태로 호출했습니다."
without_ones:
  en: "`{x}` comes without the bias unit's ones."
  zh: "`{x}` 不含偏置单元的 1。"
  ko: "`{x}`에는 편향 유닛의 1이 들어 있지 않습니다."
with_ones:
  en: "`{x}` must already start with the bias unit's ones: the function does not add them."
  zh: "`{x}` 的开头必须已经添好偏置单元的 1，函数自己不会添。"
  ko: "함수가 직접 추가하지 않으므로 `{x}`의 맨 앞에 편향 유닛의 1이 이미 들어 있어야 합니다."
list:
  en: "`{list}` is a list of matrices, of any length."
  zh: "`{list}` 是矩阵的列表，长度不限。"
  ko: "`{list}`에는 행렬의 리스트가 들어가며, 길이는 상관없습니다."
row_by_row:
  en: It takes one example at a time.
  zh: 它一次处理一个样本。
  ko: 한 번에 예제 하나를 받습니다.
matrix:
  en: The arguments must be `np.matrix`; with plain arrays it fails.
  zh: 参数必须是 `np.matrix`，传入普通数组会出错。
  ko: 인수는 `np.matrix`여야 하며, 일반 배열로는 동작하지 않습니다.
returns: {en: "It returns {form}.", zh: "它返回{form}。", ko: "반환값은 {form}입니다."}
outputs: {en: the outputs, zh: 输出值, ko: 출력값}
from_1: {en: labels counted from 1, zh: 从 1 开始的标签, ko: 1부터 세는 레이블}
from_0: {en: labels counted from 0, zh: 从 0 开始的标签, ko: 0부터 세는 레이블}
ten_as_0:
  en: labels counted from 1, with 10 written as 0
  zh: 从 1 开始的标签（10 记作 0）
  ko: 1부터 세되 10을 0으로 쓰는 레이블
last_as_0:
  en: labels counted from 1, with the last written as 0
  zh: 从 1 开始的标签（最后一类记作 0）
  ko: 1부터 세되 마지막 클래스를 0으로 쓰는 레이블
one_hot: {en: one-hot vectors, zh: 独热向量, ko: 원-핫 벡터}
accuracy: {en: "the accuracy against {y}", zh: "对照{y}算出的准确率", ko: "{y} 기준의 정확도"}

# The example
example: {en: "The smallest failing example found:", zh: 找到的最小出错例子：, ko: "틀리는 예 가운데 찾아낸 가장 작은 것:"}
by_hand:
  en: "Worked by hand, with g(z) = 1 / (1 + exp(-z)) and each bias first:"
  zh: 手算过程如下，其中 g(z) = 1 / (1 + exp(-z))，偏置写在最前面：
  ko: "손으로 계산한 과정(g(z) = 1 / (1 + exp(-z)), 편향이 맨 앞):"
expected: {en: "Expected, as {form}: `{value}`", zh: "应得到的{form}：`{value}`", ko: "기대한 {form}: `{value}`"}
got: {en: "Got: `{value}`", zh: "实际得到：`{value}`", ko: "실제 결과: `{value}`"}

# Sections of the notes, by page and heading
read: {en: "In the notes, reread {section}.", zh: "请重读讲义{section}。", ko: "강의 노트에서 다시 읽을 곳: {section}"}
02-logistic-unit#sigmoid:
  en: chapter 2, "Then, a squeeze"
  zh: 第 2 章的“第二步：压缩”
  ko: '2장 "둘째 단계: 압축"'
03-layers#shape:
  en: chapter 3, "The shape of a weight matrix"
  zh: 第 3 章的“权重矩阵的形状”
  ko: 3장 "가중치 행렬의 크기"
04-forward-propagation#vectorised:
  en: chapter 4, "A layer in one step"
  zh: 第 4 章的“一步算完一层”
  ko: 4장 "한 층을 한 번에"
04-forward-propagation#rule:
  en: chapter 4, "Repeat until the end"
  zh: 第 4 章的“一直重复到最后一层”
  ko: 4장 "끝까지 반복하기"
04-forward-propagation#linear:
  en: chapter 4, "Why the sigmoid has to be there"
  zh: 第 4 章的“为什么少不了 sigmoid”
  ko: 4장 "시그모이드가 꼭 필요한 이유"
04-forward-propagation#backwards:
  en: chapter 4, "And backwards?"
  zh: 第 4 章的“那反方向呢？”
  ko: 4장 "거꾸로 가면?"
08-one-vs-all#outputs:
  en: chapter 8, "An output for each class"
  zh: 第 8 章的“每个类别一个输出”
  ko: 8장 "클래스마다 출력 하나"
08-one-vs-all#one-hot:
  en: chapter 8, "Labels become vectors"
  zh: 第 8 章的“标签变成向量”
  ko: 8장 "레이블도 벡터로"

# Where a mistake is
in_hidden: {en: in the step to the hidden layer, zh: 计算隐藏层时, ko: 은닉층을 계산할 때}
in_last: {en: in the step to the output layer, zh: 计算输出层时, ko: 출력층을 계산할 때}
in_every: {en: in every layer, zh: 计算每一层时, ko: 모든 층에서}
in_later: {en: in every step after the first, zh: 第一步之后的每一步中, ko: 첫 단계를 뺀 모든 단계에서}

# Mistakes, each with the section to read
no_bias:
  read: 04-forward-propagation#rule
  en: The bias is left out {where}. Put a 1 in front of the layer's inputs, and use every column of its matrix.
  zh: "{where}漏掉了偏置。请在该层输入的最前面添上 1，并用上矩阵的每一列。"
  ko: "{where} 편향이 빠졌습니다. 층의 입력 맨 앞에 1을 붙이고 행렬의 모든 열을 쓰세요."
bias_last:
  read: 04-forward-propagation#vectorised
  en: The bias unit is put last {where}. The first column of each matrix holds the biases, so the 1 must come first.
  zh: "{where}把偏置单元放到了最后。每个矩阵的第一列才是偏置，所以 1 必须放在最前面。"
  ko: "{where} 편향 유닛을 맨 뒤에 붙였습니다. 행렬의 첫 열이 편향이므로 1은 맨 앞에 와야 합니다."
bias_through_sigmoid:
  read: 04-forward-propagation#rule
  en: The bias unit passes through the sigmoid, so it is g(1) = 0.731 and not 1. Apply the sigmoid first, and add the 1 afterwards.
  zh: 偏置单元也经过了 sigmoid，于是成了 g(1) = 0.731，而不是 1。请先算 sigmoid，再添上 1。
  ko: 편향 유닛이 시그모이드를 거쳐 1이 아니라 g(1) = 0.731이 됩니다. 시그모이드를 먼저 적용하고 그다음에 1을 붙이세요.
no_sigmoid:
  read: 04-forward-propagation#linear
  en: The sigmoid is missing {where}. Each layer must pass on g(z), not z.
  zh: "{where}漏掉了 sigmoid。每一层传出去的应当是 g(z)，而不是 z。"
  ko: "{where} 시그모이드가 빠졌습니다. 각 층은 z가 아니라 g(z)를 내보내야 합니다."
sigmoid_sign:
  read: 02-logistic-unit#sigmoid
  en: "The sigmoid has the wrong sign {where}: it gives g(-z). It needs its minus sign, as in `1 / (1 + np.exp(-z))`."
  zh: "{where} sigmoid 的符号反了，算出的是 g(-z)。别丢了负号：`1 / (1 + np.exp(-z))`。"
  ko: "{where} 시그모이드의 부호가 반대여서 g(-z)가 나옵니다. `1 / (1 + np.exp(-z))`처럼 마이너스 부호가 있어야 합니다."
sigmoid_formula:
  read: 02-logistic-unit#sigmoid
  en: The sigmoid's formula is mistyped. Compare its brackets and its plus sign with `1 / (1 + np.exp(-z))`.
  zh: sigmoid 的公式写错了。请对照 `1 / (1 + np.exp(-z))` 检查括号和加号。
  ko: 시그모이드 식을 잘못 적었습니다. 괄호와 더하기 부호를 `1 / (1 + np.exp(-z))` 식과 비교해 보세요.
sigmoid_twice:
  read: 04-forward-propagation#rule
  en: The sigmoid is applied twice {where}. Once is right.
  zh: "{where}用了两次 sigmoid，只应当用一次。"
  ko: "{where} 시그모이드를 두 번 적용했습니다. 한 번만 적용하세요."
other_activation:
  read: 02-logistic-unit#sigmoid
  en: Another activation function (tanh, ReLU or softmax) is used {where}. This network has sigmoids everywhere.
  zh: "{where}用了别的激活函数（tanh、ReLU 或 softmax）。这个网络的每一层都用 sigmoid。"
  ko: "{where} 다른 활성화 함수(tanh, ReLU, 소프트맥스 중 하나)를 썼습니다. 이 신경망은 모든 층에 시그모이드를 씁니다."
transposed:
  read: 03-layers#shape
  en: The weight matrix is used the wrong way round {where}; transposed, it gives the right answers. A matrix has a row for each unit, so rows of examples need `a @ Theta.T`.
  zh: "{where}权重矩阵的方向反了，转置之后结果才正确。矩阵的每一行对应一个单元，所以样本按行排列时应写 `a @ Theta.T`。"
  ko: "{where} 가중치 행렬의 방향이 반대입니다. 전치해야 맞는 답이 나옵니다. 행렬은 유닛마다 한 행이므로, 예제가 행으로 놓여 있으면 `a @ Theta.T`로 계산하세요."
transposed_x:
  read: 04-forward-propagation#vectorised
  en: The inputs are taken as transposed, with a column for each example. They have a row for each example, so start from `X.T`.
  zh: 函数把输入当成了转置后的样子，即每列一个样本。实际上是每行一个样本，所以请从 `X.T` 算起。
  ko: 입력을 전치된 모양, 곧 예제마다 한 열로 다루고 있습니다. 실제로는 예제마다 한 행이므로 `X.T`에서 시작하세요.
swapped:
  read: 04-forward-propagation#rule
  en: The weight matrices are swapped. The first one leads from the inputs, and the last one to the outputs.
  zh: 权重矩阵的顺序用反了。第一个矩阵接输入，最后一个矩阵得到输出。
  ko: 가중치 행렬의 순서가 뒤바뀌었습니다. 첫 행렬은 입력을 받고, 마지막 행렬은 출력을 냅니다.
star:
  read: 04-forward-propagation#vectorised
  en: "`*` stands where a matrix product is needed. On arrays it multiplies element-wise, so write `@`. (It is right only for `np.matrix`. If you mean that, convert the arguments with `np.asmatrix`.)"
  zh: 该用矩阵乘法的地方写成了 `*`。对数组来说它是逐元素相乘，请改用 `@`。（只有对 `np.matrix` 它才是矩阵乘法。如果本意如此，请先用 `np.asmatrix` 转换参数。）
  ko: 행렬 곱이 필요한 곳에 `*` 연산자를 썼습니다. 배열에서는 원소별 곱이므로 `@` 연산자를 쓰세요. (`np.matrix`일 때만 맞습니다. 그럴 생각이었다면 `np.asmatrix`로 인수를 변환하세요.)
only_one_row:
  read: 04-forward-propagation#vectorised
  en: It is right for a single example, but not for a table of them. Add a whole column of ones, along `axis=1`, or loop over the rows.
  zh: 它对单个样本是正确的，却处理不了多行样本。请沿 `axis=1` 添上一整列 1，或者逐行循环。
  ko: 예제 하나에는 맞지만 여러 행으로 된 표는 처리하지 못합니다. `axis=1` 방향으로 1로 채운 열을 붙이거나, 행마다 반복하세요.
off_by_one:
  read: 08-one-vs-all#one-hot
  en: The labels are off by one. `argmax` counts from 0, so add exactly 1 to count from 1.
  zh: 标签差了 1。`argmax` 从 0 开始数，要从 1 开始，只需加 1。
  ko: 레이블이 하나씩 어긋납니다. `argmax`는 0부터 세므로, 1부터 세려면 딱 1만 더하세요.
numbering:
  read: 08-one-vs-all#one-hot
  en: The network is right, but its labels must count from {detail}, up to the last class. `argmax` counts from 0, so they are off by one unless you return `argmax + {detail}`.
  zh: 网络算对了，但标签必须从 {detail} 开始，一直数到最后一类。`argmax` 从 0 开始数，所以应返回 `argmax + {detail}`。
  ko: 신경망 계산은 맞지만, 레이블은 {detail}부터 마지막 클래스까지 차례로 세어야 합니다. `argmax`는 0부터 세므로 `argmax + {detail}` 값을 반환하세요.
labels_wanted:
  read: 08-one-vs-all#one-hot
  en: "The network is right, but labels counted from {detail} are wanted: the position of the largest output in each row."
  zh: 网络算对了，但要求返回从 {detail} 开始的标签，即每一行中最大输出的位置。
  ko: 신경망 계산은 맞지만, {detail}부터 세는 레이블, 곧 행마다 가장 큰 출력의 위치를 반환해야 합니다.
wrong_axis:
  read: 08-one-vs-all#outputs
  en: "`argmax` runs along the wrong axis, and finds the best example for each class. Use the other axis, to find the best class for each example."
  zh: "`argmax` 的轴用错了，找到的是每个类别得分最高的样本。请换另一个轴，为每个样本找出得分最高的类别。"
  ko: "`argmax`의 축이 틀려서 클래스마다 가장 높은 예제를 찾고 있습니다. 다른 축을 써서 예제마다 가장 높은 클래스를 찾으세요."
no_axis:
  read: 08-one-vs-all#outputs
  en: "`argmax` has no axis, so it gives one position for the whole table. With a row for each example, it needs `axis=1`."
  zh: "`argmax` 没有指定轴，所以整张表只得到一个位置。每行一个样本时，应写 `axis=1`。"
  ko: "`argmax`에 축이 없어서 표 전체에서 위치 하나만 나옵니다. 예제마다 한 행이라면 `axis=1`이 필요합니다."
argmin:
  read: 08-one-vs-all#outputs
  en: It picks the class with the smallest output. Use `argmax`, not `argmin`.
  zh: 它选的是输出最小的类别。请用 `argmax`，而不是 `argmin`。
  ko: 출력이 가장 작은 클래스를 고르고 있습니다. `argmin`이 아니라 `argmax`를 쓰세요.
max:
  read: 08-one-vs-all#outputs
  en: It returns the largest output, and not its position. Use `argmax`, not `max`.
  zh: 它返回的是最大的输出值，而不是它的位置。请用 `argmax`，而不是 `max`。
  ko: 가장 큰 출력의 위치가 아니라 그 값을 반환합니다. `max`가 아니라 `argmax`를 쓰세요.
fixed_rows:
  read: 03-layers#shape
  en: "The number of rows is hard-coded: it is right for {detail} examples, but not for one more or one fewer. Take the number from the argument, as in `X.shape[0]`."
  zh: 行数写死了：样本恰好有 {detail} 个时才正确，多一个少一个都不行。请从参数取得行数，例如 `X.shape[0]`。
  ko: 행 수가 고정되어 있습니다. 예제가 {detail}개일 때는 맞지만 하나만 많거나 적어도 틀립니다. `X.shape[0]`처럼 인수에서 행 수를 구하세요.
fixed_size:
  read: 03-layers#shape
  en: "The size of a layer is hard-coded: it is right for {detail} units, but not for one more or one fewer. Take each size from the shape of a matrix."
  zh: 某一层的大小写死了：恰好有 {detail} 个单元时才正确，多一个少一个都不行。请从矩阵的形状取得各层的大小。
  ko: 층의 크기가 고정되어 있습니다. 유닛이 {detail}개일 때는 맞지만 하나만 많거나 적어도 틀립니다. 크기는 행렬의 모양에서 구하세요.
global_weights:
  read: 04-forward-propagation#rule
  en: It uses global weights (`{detail}`) in place of its arguments. Check the spelling of each name, and its capital letters.
  zh: 它用的是全局变量里的权重（`{detail}`），而不是传入的参数。请检查每个名字的拼写和大小写。
  ko: 인수 대신 전역 변수의 가중치(`{detail}`)를 쓰고 있습니다. 이름의 철자와 대소문자를 확인하세요.
changed:
  read: 04-forward-propagation#backwards
  en: It changes its arguments (`{detail}`), so the caller's data is spoilt. Work on a copy.
  zh: 它改动了传入的参数（`{detail}`），破坏了调用者的数据。请在副本上计算。
  ko: 인수(`{detail}`)를 바꾸어 호출한 쪽의 데이터를 망가뜨립니다. 복사본으로 계산하세요.
overflow:
  read: 02-logistic-unit#sigmoid
  en: It is right for ordinary sums, but `exp` overflows on huge ones. Write the sigmoid as `1 / (1 + np.exp(-z))`, which still gives 0 or 1 there.
  zh: 加权和不大时结果正确，但加权和极大时 `exp` 会溢出。请把 sigmoid 写成 `1 / (1 + np.exp(-z))`，这样仍能得到 0 或 1。
  ko: 보통 크기의 합에서는 맞지만, 합이 아주 크면 `exp`에서 오버플로가 납니다. 시그모이드를 `1 / (1 + np.exp(-z))`로 쓰면 그때도 0이나 1이 나옵니다.
whole_numbers:
  read: 04-forward-propagation#vectorised
  en: It fails when the inputs are an array of integers, which cannot hold fractions. Start with `X = np.asarray(X, dtype=float)`.
  zh: 输入是整数数组时它会出错，因为整数数组存不了小数。请先写 `X = np.asarray(X, dtype=float)`。
  ko: 입력이 정수 배열이면 틀립니다. 정수 배열에는 소수를 담을 수 없습니다. 먼저 `X = np.asarray(X, dtype=float)`로 변환하세요.
one_row:
  read: 03-layers#shape
  en: It is right for many rows, but not for a table with one row. Look for a step that drops an axis, such as `squeeze`.
  zh: 它对多行输入是正确的，只有一行时却不对。请找找哪一步丢掉了一个维度，例如 `squeeze`。
  ko: 행이 여럿일 때는 맞지만 한 행뿐인 표에서는 틀립니다. `squeeze`처럼 축을 없애는 단계가 있는지 찾아보세요.
depth:
  read: 04-forward-propagation#rule
  en: It is right for a list of two matrices, but not for every depth. Repeat the same step for each matrix in the list.
  zh: 列表里有两个矩阵时它是正确的，换成别的层数就不对了。请对列表里的每个矩阵重复同一个步骤。
  ko: 행렬이 두 개인 리스트에는 맞지만 깊이가 달라지면 틀립니다. 리스트의 행렬마다 같은 단계를 반복하세요.
unfinished:
  read: 04-forward-propagation#rule
  en: "It is unfinished: it still raises `NotImplementedError`. Replace that line with your code. For each layer, put a 1 in front of its inputs, multiply by its matrix, and apply the sigmoid."
  zh: 它还没写完，仍在抛出 `NotImplementedError`。请把那一行换成你的代码。对每一层：在输入的最前面添上 1，乘以该层的矩阵，再代入 sigmoid。
  ko: 아직 미완성이어서 `NotImplementedError`가 납니다. 그 줄을 직접 쓴 코드로 바꾸세요. 층마다 입력 맨 앞에 1을 붙이고, 행렬을 곱한 뒤, 시그모이드를 적용하면 됩니다.
no_return:
  read: 04-forward-propagation#rule
  en: It returns nothing. Either it is unfinished, or it lacks a `return`. Printing the answer is not enough.
  zh: 它没有返回任何值：要么还没写完，要么少了 `return`。只把结果打印出来是不够的。
  ko: 아무것도 반환하지 않습니다. 미완성이거나 `return`이 빠졌습니다. 답을 화면에 출력하는 것만으로는 부족합니다.
constant:
  read: 04-forward-propagation#rule
  en: It gives `{detail}` whatever the weights and inputs are, as an unfinished template does. Check that it returns what you computed.
  zh: 无论权重和输入是什么，它都给出 `{detail}`，就像还没写完的模板。请确认返回的是你算出的结果。
  ko: 미완성 템플릿처럼, 가중치와 입력이 무엇이든 `{detail}` 값만 나옵니다. 계산한 결과를 반환하는지 확인하세요.
stuck:
  read: 04-forward-propagation#rule
  en: "It did not return within {detail} s. Look for a loop that never ends; if it is only slow, raise the `timeout`. It had reached:"
  zh: 它在 {detail} 秒内没有返回。请找找是否有死循环；如果只是慢，请调大 `timeout`。当时运行到：
  ko: "{detail}초 안에 끝나지 않았습니다. 무한 루프가 있는지 찾아보고, 느릴 뿐이라면 `timeout` 값을 늘리세요. 실행 중이던 곳:"

# Code that cannot be tested
no_file:
  en: "{file}: there is no Python file of this name. Give one such as predict.py."
  zh: "{file}：没有这个 Python 文件。请给出 predict.py 这样的文件。"
  ko: "{file}: 이런 이름의 파이썬 파일이 없습니다. predict.py 같은 파일을 지정하세요."
notebook:
  en: "{file}: this is a notebook. In one of its cells, run `import nnspec` and then `nnspec.check_code(predict)`."
  zh: "{file}：这是 notebook。请在它的单元格里运行 `import nnspec`，再运行 `nnspec.check_code(predict, language='zh')`。"
  ko: "{file}: 노트북 파일입니다. 노트북의 셀에서 `import nnspec` 다음에 `nnspec.check_code(predict, language='ko')`를 실행하세요."
syntax:
  en: "{file} cannot be imported, because a line is not valid Python 3:"
  zh: 无法导入 {file}，因为有一行不符合 Python 3 的语法：
  ko: "{file} 파일을 임포트할 수 없습니다. 파이썬 3 문법에 맞지 않는 줄이 있습니다."
syntax_remedy:
  en: Fix that line, and save the file as UTF-8. Code for Python 2 needs `print(x)` in place of `print x`.
  zh: 请改正这一行，并把文件保存为 UTF-8。Python 2 的代码要把 `print x` 改成 `print(x)`。
  ko: 그 줄을 고치고 파일을 UTF-8로 저장하세요. 파이썬 2 코드라면 `print x` 대신 `print(x)`로 써야 합니다.
file_error:
  en: "{file} cannot be imported, because it stops with an error:"
  zh: 无法导入 {file}，因为它运行时出错：
  ko: "{file} 파일을 임포트할 수 없습니다. 실행 중 오류가 납니다."
file_error_remedy:
  en: Put the modules and data that it needs beside it. Or move the lines that the function does not need under `if __name__ == "__main__":`.
  zh: 请把它需要的模块和数据放在同一个文件夹里，或者把函数用不到的代码移到 `if __name__ == "__main__":` 下面。
  ko: 필요한 모듈과 데이터를 같은 폴더에 두세요. 또는 함수에 필요 없는 줄을 `if __name__ == "__main__":` 아래로 옮기세요.
skipped:
  en: "Part of {file} could not run, so the function was tested without it. The first such line:"
  zh: "{file} 有一部分无法运行，测试函数时跳过了这部分。第一处是："
  ko: "{file} 파일의 일부를 실행할 수 없어, 그 부분을 건너뛰고 함수를 테스트했습니다. 처음 건너뛴 줄:"
file_stuck:
  en: "{file} cannot be imported, because it was still running after {seconds} s. It had reached:"
  zh: 无法导入 {file}，因为它运行了 {seconds} 秒还没结束。当时运行到：
  ko: "{file} 파일을 임포트할 수 없습니다. {seconds}초가 지나도 끝나지 않았습니다. 실행 중이던 곳:"
file_stuck_remedy:
  en: Move the lines that the function does not need under `if __name__ == "__main__":`, or raise `--timeout`.
  zh: 请把函数用不到的代码移到 `if __name__ == "__main__":` 下面，或者调大 `--timeout`。
  ko: 함수에 필요 없는 줄을 `if __name__ == "__main__":` 아래로 옮기거나 `--timeout` 값을 늘리세요.
no_function:
  en: "{file} has no function `{name}`. Name the one to test, as in {file}:FUNCTION. Its functions are [{found}]."
  zh: "{file} 里没有函数 `{name}`。请用 {file}:函数名 指明要测试的函数。现有的函数：[{found}]。"
  ko: "{file} 파일에 `{name}` 함수가 없습니다. {file}:함수이름 형태로 테스트할 함수를 지정하세요. 파일에 있는 함수: [{found}]"
arguments:
  en: "`{name}` cannot be tested. It must take its weights and inputs as arguments, not as global variables: `(Theta1, Theta2, X)` or `(thetas, X)`, in any order. Each matrix has its biases in its first column."
  zh: 无法测试 `{name}`。权重和输入必须作为参数传入，而不能用全局变量：`(Theta1, Theta2, X)` 或 `(thetas, X)`，顺序不限。每个矩阵的第一列是偏置。
  ko: "`{name}` 함수는 테스트할 수 없습니다. 가중치와 입력을 전역 변수가 아니라 `(Theta1, Theta2, X)` 또는 `(thetas, X)` 같은 인수로 받아야 하며, 순서는 상관없습니다. 각 행렬의 첫 열이 편향입니다."
not_callable:
  en: "This is not a function. Pass the function itself, without calling it: `check_code(predict)`."
  zh: 传入的不是函数。请传入函数本身，不要调用它：`check_code(predict)`。
  ko: 함수가 아닙니다. `check_code(predict)`처럼 함수를 호출하지 말고 그대로 넘기세요.
