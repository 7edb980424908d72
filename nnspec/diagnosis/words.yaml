# The words of a diagnosis. The Chinese and the Korean are model-written.

# Verdicts
right:
  en: "`{name}` is right on all {networks} test networks."
  zh: "`{name}` 在全部 {networks} 个测试网络上都正确。"
  ko: "`{name}` 함수는 테스트 신경망 {networks}개에서 모두 맞는 답을 냅니다."
right_call:
  en: "`{name}` is right."
  zh: "`{name}` 是正确的。"
  ko: "`{name}` 함수는 올바릅니다."
right_saved:
  en: The results in {file} are right for the weights and inputs in it.
  zh: "{file} 里的结果与其中的权重和输入相符，是正确的。"
  ko: "{file} 파일의 결과는 그 안의 가중치와 입력에 대해 맞습니다."
wrong:
  en: "`{name}` is not right yet."
  zh: "`{name}` 还不正确。"
  ko: "`{name}`: 아직 맞지 않습니다."
cannot_tell:
  en: nnspec cannot tell whether `{name}` is right.
  zh: nnspec 无法判断 `{name}` 是否正确。
  ko: "`{name}`: 맞는지 판단할 수 없습니다."
either:
  en: Each of these mistakes would give exactly your results, so check for each one.
  zh: 下面每一种错误都会得到与你完全相同的结果，请逐一检查。
  ko: 다음 실수는 어느 것이든 지금과 똑같은 결과를 내므로 하나씩 확인해 보세요.
labels_hide:
  en: >-
    Labels hide the values of the output layer. They cannot show a missing sigmoid there. To test
    that too, return the outputs.
  zh: 标签掩盖了输出层的数值，看不出那里是否漏了 sigmoid。要想连这一点也测试，请返回输出值。
  ko: 레이블로는 출력층의 값을 알 수 없어서, 그곳의 시그모이드가 빠져도 드러나지 않습니다. 이것까지 테스트하려면 출력값을 반환하세요.
other_parts:
  en: It returns other values too, such as hidden layers. Those were not checked.
  zh: 它还返回了别的值（例如隐藏层），这些值没有检查。
  ko: 은닉층 같은 다른 값도 함께 반환하지만, 그 값은 검사하지 않았습니다.
skipped:
  en: "Part of {file} could not run, so the function was tested without it. The first such line:"
  zh: "{file} 有一部分无法运行，测试函数时跳过了这部分。第一处是："
  ko: "{file} 파일의 일부를 실행할 수 없어, 그 부분을 건너뛰고 함수를 테스트했습니다. 처음 건너뛴 줄:"

# What a right function computes
computes:
  en: It computes a {sizes} network, {activations}, {layout}.
  zh: 它计算的是一个 {sizes} 网络，激活函数为 {activations}，{layout}。
  ko: "{sizes} 신경망을 계산합니다. 활성화 함수: {activations}. {layout}."
of_any_size:
  en: It computes networks of any size, {activations}, with each unit's bias first.
  zh: 它能计算任意大小的网络，激活函数为 {activations}，每个单元的偏置在最前面。
  ko: "크기에 상관없이 신경망을 계산하며, 각 유닛의 편향은 맨 앞에 있습니다. 활성화 함수: {activations}."
then:
  en: " then "
  zh: " → "
  ko: " → "
the_largest:
  en: the largest output
  zh: 取最大输出
  ko: 최대 출력 선택
a_threshold:
  en: a threshold
  zh: 阈值判断
  ko: 임곗값 판정
in_rows:
  en: with examples in rows
  zh: 每行一个样本
  ko: 한 행이 예제 하나입니다
in_columns:
  en: with examples in columns
  zh: 每列一个样本
  ko: 한 열이 예제 하나입니다
one_example:
  en: for one example at a time
  zh: 一次处理一个样本
  ko: 한 번에 예제 하나를 받습니다
weights_C:
  en: The weights (`{weights}`) have a row for each unit.
  zh: 权重（`{weights}`）的每一行对应一个单元。
  ko: 가중치(`{weights}`)에서는 한 행이 유닛 하나입니다.
weights_F:
  en: The weights (`{weights}`) have a column for each unit.
  zh: 权重（`{weights}`）的每一列对应一个单元。
  ko: 가중치(`{weights}`)에서는 한 열이 유닛 하나입니다.
weights_mixed:
  en: Some weights (`{weights}`) have a row for each unit, and some a column.
  zh: 权重（`{weights}`）有的每行对应一个单元，有的每列对应一个单元。
  ko: 가중치(`{weights}`) 가운데 일부는 한 행이, 일부는 한 열이 유닛 하나입니다.
weights_by_unit:
  en: Each unit has its own vector of weights (`{weights}`).
  zh: 每个单元都有自己的权重向量（`{weights}`）。
  ko: 유닛마다 가중치 벡터(`{weights}`)가 따로 있습니다.
packed_C:
  en: "`{weights}` holds both matrices, unrolled row by row."
  zh: "`{weights}` 里是按行展开的两个矩阵。"
  ko: "`{weights}`에는 두 행렬이 행 순서로 펼쳐져 있습니다."
packed_F:
  en: "`{weights}` holds both matrices, unrolled column by column."
  zh: "`{weights}` 里是按列展开的两个矩阵。"
  ko: "`{weights}`에는 두 행렬이 열 순서로 펼쳐져 있습니다."
biases_apart:
  en: The biases are separate, in `{biases}`.
  zh: 偏置单独放在 `{biases}` 里。
  ko: 편향은 `{biases}`에 따로 있습니다.
biases_first:
  en: Each unit's first weight is its bias.
  zh: 每个单元的第一个权重是偏置。
  ko: 각 유닛의 첫 가중치가 편향입니다.
biases_last:
  en: Each unit's last weight is its bias.
  zh: 每个单元的最后一个权重是偏置。
  ko: 각 유닛의 마지막 가중치가 편향입니다.
biases_none:
  en: It adds no biases of its own.
  zh: 它自己不加偏置。
  ko: 편향은 따로 더하지 않습니다.
some_without_bias:
  en: Not every layer has biases.
  zh: 并非每一层都有偏置。
  ko: 편향이 없는 층도 있습니다.
brings_ones:
  en: "`{x}` must already hold the bias unit's ones."
  zh: "`{x}` 里必须已经添好偏置单元的 1。"
  ko: "`{x}`에는 편향 유닛의 1이 이미 들어 있어야 합니다."
ends_in_label:
  en: The last item of `{x}` is not used, so it can hold a label.
  zh: "`{x}` 的最后一项没有用到，可以用来放标签。"
  ko: "`{x}`의 마지막 항목은 쓰이지 않으므로 레이블을 넣어 둘 수 있습니다."
divides:
  en: It first divides `{x}` by {divisor}.
  zh: 它先把 `{x}` 除以 {divisor}。
  ko: 먼저 `{x}` ÷ {divisor} 값을 구합니다.
only_these_rows:
  en: It works only for exactly {rows} examples.
  zh: 它只适用于恰好 {rows} 个样本。
  ko: 예제가 정확히 {rows}개일 때만 동작합니다.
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
  ko: 함수가 직접 추가하지 않으므로 `{x}`의 맨 앞에 편향 유닛의 1이 이미 들어 있어야 합니다.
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
returns:
  en: It returns {form}.
  zh: 它返回{form}。
  ko: 반환값은 {form}입니다.
holds:
  en: "`{path}` holds {form}."
  zh: "`{path}` 是{form}。"
  ko: "`{path}` 값은 {form}입니다."
outputs:
  en: the outputs
  zh: 输出值
  ko: 출력값
from_1:
  en: labels counted from 1
  zh: 从 1 开始的标签
  ko: 1부터 세는 레이블
from_0:
  en: labels counted from 0
  zh: 从 0 开始的标签
  ko: 0부터 세는 레이블
ten_as_0:
  en: labels counted from 1, with 10 written as 0
  zh: 从 1 开始的标签（10 记作 0）
  ko: 1부터 세되 10을 0으로 쓰는 레이블
last_as_0:
  en: labels counted from 1, with the last written as 0
  zh: 从 1 开始的标签（最后一类记作 0）
  ko: 1부터 세되 마지막 클래스를 0으로 쓰는 레이블
one_hot:
  en: one-hot vectors
  zh: 独热向量
  ko: 원-핫 벡터
above_half:
  en: 1 where a sigmoid's output is above 0.5, and else 0
  zh: 二值标签（sigmoid 输出大于 0.5 时为 1，否则为 0）
  ko: 이진 레이블(시그모이드 출력이 0.5보다 크면 1, 아니면 0)
accuracy:
  en: the accuracy against {y}
  zh: 对照{y}算出的准确率
  ko: "{y} 기준의 정확도"

# The example
example:
  en: "The smallest failing example found:"
  zh: 找到的最小出错例子：
  ko: "찾아낸 가장 작은 실패 사례:"
by_hand:
  en: "Worked by hand, with g(z) = 1 / (1 + exp(-z)) and each bias first:"
  zh: 手算过程如下，其中 g(z) = 1 / (1 + exp(-z))，偏置写在最前面：
  ko: "손으로 계산한 과정(g(z) = 1 / (1 + exp(-z)), 편향이 맨 앞):"
in_her_call:
  en: "In your own call:"
  zh: 在你自己的调用里：
  ko: 직접 작성한 호출에서는 다음과 같습니다.
hidden_by_her_numbers:
  en: The numbers in your own call hide this mistake. Other numbers show it.
  zh: 你调用时用的数恰好掩盖了这个错误，换一组数就会显现。
  ko: 직접 넘긴 수로는 이 실수가 드러나지 않지만, 다른 수를 넣으면 드러납니다.
expected:
  en: "Expected, as {form}: `{value}`"
  zh: 应得到{form}：`{value}`
  ko: "기대한 결과({form}): `{value}`"
got:
  en: "Got: `{value}`"
  zh: 实际得到：`{value}`
  ko: "실제 결과: `{value}`"

# Sections of the notes, by page and heading
read:
  en: In the notes, reread {section}.
  zh: 请重读讲义{section}。
  ko: "강의 노트에서 다시 읽을 곳: {section}"
02-logistic-unit#sigmoid:
  en: chapter 2, "Then, a squeeze"
  zh: 第 2 章的“第二步：压缩”
  ko: "2장 “둘째 단계: 압축”"
03-layers#shape:
  en: chapter 3, "The shape of a weight matrix"
  zh: 第 3 章的“权重矩阵的形状”
  ko: 3장 “가중치 행렬의 크기”
04-forward-propagation#vectorised:
  en: chapter 4, "A layer in one step"
  zh: 第 4 章的“一步算完一层”
  ko: 4장 “한 층을 한 번에”
04-forward-propagation#rule:
  en: chapter 4, "Repeat until the end"
  zh: 第 4 章的“一直重复到最后一层”
  ko: 4장 “끝까지 반복하기”
04-forward-propagation#linear:
  en: chapter 4, "Why the sigmoid has to be there"
  zh: 第 4 章的“为什么少不了 sigmoid”
  ko: 4장 “시그모이드가 꼭 필요한 이유”
04-forward-propagation#backwards:
  en: chapter 4, "And backwards?"
  zh: 第 4 章的“那反方向呢？”
  ko: 4장 “거꾸로 가면?”
08-one-vs-all#outputs:
  en: chapter 8, "An output for each class"
  zh: 第 8 章的“每个类别一个输出”
  ko: 8장 “클래스마다 출력 하나”
08-one-vs-all#one-hot:
  en: chapter 8, "Labels become vectors"
  zh: 第 8 章的“标签变成向量”
  ko: 8장 “레이블도 벡터로”

# Mistakes that are no change to a forward pass, so the catalogue lacks them
transposed_x:
  en: >-
    The inputs are taken as transposed, with a column for each example. They have a row for each
    example, so start from `X.T`.
  zh: 函数把输入当成了转置后的样子，即每列一个样本。实际上是每行一个样本，所以请从 `X.T` 算起。
  ko: 입력을 전치된 모양, 곧 한 열이 예제 하나인 것처럼 다루고 있습니다. 실제로는 한 행이 예제 하나이므로 `X.T`에서 시작하세요.
swapped:
  en: >-
    The weight matrices are swapped. The first one leads from the inputs, and the last one to the
    outputs.
  zh: 权重矩阵的顺序用反了。第一个矩阵接输入，最后一个矩阵得到输出。
  ko: 가중치 행렬의 순서가 뒤바뀌었습니다. 첫 행렬은 입력을 받고, 마지막 행렬은 출력을 냅니다.
star:
  en: >-
    `*` stands where a matrix product is needed. On arrays it multiplies element-wise, so write
    `@`. (It is right only for `np.matrix`. If you mean that, convert the arguments with
    `np.asmatrix`.)
  zh: 该用矩阵乘法的地方写成了 `*`。对数组来说它是逐元素相乘，请改用 `@`。（只有对 `np.matrix` 它才是矩阵乘法。如果本意如此，请先用 `np.asmatrix` 转换参数。）
  ko: >-
    행렬 곱이 필요한 곳에 `*` 연산자를 썼습니다. 배열에서는 원소별 곱이므로 `@` 연산자를 쓰세요.
    (`*` 연산자는 `np.matrix`에서만 행렬 곱입니다. 그럴 생각이었다면 `np.asmatrix`로 인수를
    변환하세요.)
only_one_row:
  en: >-
    It is right for a single example, but not for a table of them. Add a whole column of ones,
    along `axis=1`, or loop over the rows.
  zh: 它对单个样本是正确的，却处理不了多行样本。请沿 `axis=1` 添上一整列 1，或者逐行循环。
  ko: 예제 하나에는 맞지만 여러 행으로 된 표는 처리하지 못합니다. `axis=1` 방향으로 1로 채운 열을 붙이거나, 행마다 반복하세요.
off_by_one:
  en: The labels are off by one. `argmax` counts from 0, so add exactly 1 to count from 1.
  zh: 标签差了 1。`argmax` 从 0 开始数，要从 1 开始，只需加 1。
  ko: 레이블이 하나씩 어긋납니다. `argmax`는 0부터 세므로, 1부터 세려면 딱 1만 더하세요.
numbering:
  en: >-
    The network is right, but its labels must count from {detail}, up to the last class. `argmax`
    counts from 0, so they are off by one unless you return `argmax + {detail}`.
  zh: 网络算对了，但标签必须从 {detail} 开始，一直数到最后一类。`argmax` 从 0 开始数，所以应返回 `argmax + {detail}`。
  ko: >-
    신경망 계산은 맞지만, 레이블은 {detail}부터 마지막 클래스까지 차례로 세어야 합니다.
    `argmax`는 0부터 세므로 `argmax + {detail}` 값을 반환하세요.
labels_wanted:
  en: >-
    The network is right, but labels counted from {detail} are wanted: the position of the largest
    output in each row.
  zh: 网络算对了，但要求返回从 {detail} 开始的标签，即每一行中最大输出的位置。
  ko: 신경망 계산은 맞지만, {detail}부터 세는 레이블, 곧 행마다 가장 큰 출력의 위치를 반환해야 합니다.
wrong_axis:
  en: >-
    `argmax` runs along the wrong axis, and finds the best example for each class. Use the other
    axis, to find the best class for each example.
  zh: "`argmax` 的轴用错了，找到的是每个类别得分最高的样本。请换另一个轴，为每个样本找出得分最高的类别。"
  ko: "`argmax`의 축이 틀려서 클래스마다 출력이 가장 큰 예제를 찾고 있습니다. 다른 축을 써서 예제마다 출력이 가장 큰 클래스를 찾으세요."
no_axis:
  en: >-
    `argmax` has no axis, so it gives one position for the whole table. With a row for each
    example, it needs `axis=1`.
  zh: "`argmax` 没有指定轴，所以整张表只得到一个位置。每行一个样本时，应写 `axis=1`。"
  ko: "`argmax`에 축이 없어서 표 전체에서 위치 하나만 나옵니다. 한 행이 예제 하나라면 `axis=1`이 필요합니다."
argmin:
  en: It picks the class with the smallest output. Use `argmax`, not `argmin`.
  zh: 它选的是输出最小的类别。请用 `argmax`，而不是 `argmin`。
  ko: 출력이 가장 작은 클래스를 고르고 있습니다. `argmin`이 아니라 `argmax`를 쓰세요.
max:
  en: It returns the largest output, and not its position. Use `argmax`, not `max`.
  zh: 它返回的是最大的输出值，而不是它的位置。请用 `argmax`，而不是 `max`。
  ko: 가장 큰 출력의 위치가 아니라 그 값을 반환합니다. `max`가 아니라 `argmax`를 쓰세요.
fixed_rows:
  en: >-
    The number of rows is hard-coded: it is right for {detail} examples, but not for one more or
    one fewer. Take the number from the argument, as in `X.shape[0]`.
  zh: 行数写死了：样本恰好有 {detail} 个时才正确，多一个少一个都不行。请从参数取得行数，例如 `X.shape[0]`。
  ko: 행 수가 고정되어 있습니다. 예제가 {detail}개일 때는 맞지만 하나라도 늘거나 줄면 틀립니다. `X.shape[0]`처럼 인수에서 행 수를 구하세요.
fixed_size:
  en: >-
    The size of a layer is hard-coded: it is right for {detail} units, but not for one more or one
    fewer. Take each size from the shape of a matrix.
  zh: 某一层的大小写死了：恰好有 {detail} 个单元时才正确，多一个少一个都不行。请从矩阵的形状取得各层的大小。
  ko: 층의 크기가 고정되어 있습니다. 유닛이 {detail}개일 때는 맞지만 하나라도 늘거나 줄면 틀립니다. 층의 크기는 행렬의 크기에서 구하세요.
global_weights:
  en: >-
    It uses global variables (`{detail}`) in place of its arguments. Check the spelling of each
    name, and its capital letters.
  zh: 它用的是全局变量（`{detail}`），而不是传入的参数。请检查每个名字的拼写和大小写。
  ko: 인수 대신 전역 변수(`{detail}`)를 쓰고 있습니다. 이름의 철자와 대소문자를 확인하세요.
changed:
  en: It changes its arguments (`{detail}`), so the caller's data is spoilt. Work on a copy.
  zh: 它改动了传入的参数（`{detail}`），破坏了调用者的数据。请在副本上计算。
  ko: 인수(`{detail}`)를 바꾸어 호출한 쪽의 데이터를 망가뜨립니다. 복사본으로 계산하세요.
overflow:
  en: >-
    It is right for ordinary sums, but `exp` overflows on huge ones. Write the sigmoid as `1 / (1
    + np.exp(-z))`, which still gives 0 or 1 there.
  zh: 加权和不大时结果正确，但加权和极大时 `exp` 会溢出。请把 sigmoid 写成 `1 / (1 + np.exp(-z))`，这样仍能得到 0 或 1。
  ko: >-
    보통 크기의 합에서는 맞지만, 합이 아주 크면 `exp`에서 오버플로가 납니다. 시그모이드를 `1 /
    (1 + np.exp(-z))`로 쓰면 그때도 0이나 1이 나옵니다.
whole_numbers:
  en: >-
    It fails when the inputs are an array of integers, which cannot hold fractions. Start with `X
    = np.asarray(X, dtype=float)`.
  zh: 输入是整数数组时它会出错，因为整数数组存不了小数。请先写 `X = np.asarray(X, dtype=float)`。
  ko: 입력이 정수 배열이면 틀립니다. 정수 배열에는 소수를 담을 수 없습니다. 먼저 `X = np.asarray(X, dtype=float)`로 변환하세요.
one_row:
  en: >-
    It is right for many rows, but not for a table with one row. Look for a step that drops an
    axis, such as `squeeze`.
  zh: 它对多行输入是正确的，只有一行时却不对。请找找哪一步丢掉了一个维度，例如 `squeeze`。
  ko: 행이 여럿일 때는 맞지만 한 행뿐인 표에서는 틀립니다. `squeeze`처럼 축을 없애는 단계가 있는지 찾아보세요.
depth:
  en: >-
    It is right for a list of two matrices, but not for every depth. Repeat the same step for each
    matrix in the list.
  zh: 列表里有两个矩阵时它是正确的，换成别的层数就不对了。请对列表里的每个矩阵重复同一个步骤。
  ko: 행렬이 두 개인 리스트에는 맞지만 깊이가 달라지면 틀립니다. 리스트의 행렬마다 같은 단계를 반복하세요.
unfinished:
  en: >-
    It is unfinished: it still raises `NotImplementedError`. Replace that line with your code. For
    each layer, put a 1 in front of its inputs, multiply by its matrix, and apply the sigmoid.
  zh: 它还没写完，仍在抛出 `NotImplementedError`。请把那一行换成你的代码。对每一层：在输入的最前面添上 1，乘以该层的矩阵，再代入 sigmoid。
  ko: >-
    아직 미완성이어서 `NotImplementedError`가 납니다. 그 줄을 직접 쓴 코드로 바꾸세요.
    층마다 입력 맨 앞에 1을 붙이고, 행렬을 곱한 뒤, 시그모이드를 적용하면 됩니다.
no_return:
  en: >-
    It returns nothing. Either it is unfinished, or it lacks a `return`. Printing the answer is
    not enough.
  zh: 它没有返回任何值：要么还没写完，要么少了 `return`。只把结果打印出来是不够的。
  ko: 아무것도 반환하지 않습니다. 미완성이거나 `return`이 빠졌습니다. 답을 화면에 출력하는 것만으로는 부족합니다.
constant:
  en: >-
    It gives `{detail}` whatever the weights and inputs are, as an unfinished template does. Check
    that it returns what you computed.
  zh: 无论权重和输入是什么，它都给出 `{detail}`，就像还没写完的模板。请确认返回的是你算出的结果。
  ko: 미완성 템플릿처럼, 가중치와 입력이 무엇이든 `{detail}` 값만 나옵니다. 계산한 결과를 반환하는지 확인하세요.
stuck:
  en: >-
    It did not return within {detail} s. Look for a loop that never ends; if it is only slow,
    raise the `timeout`. It had reached:
  zh: 它在 {detail} 秒内没有返回。请找找是否有死循环；如果只是慢，请调大 `timeout`。当时运行到：
  ko: "{detail}초 안에 끝나지 않았습니다. 무한 루프가 있는지 찾아보고, 느릴 뿐이라면 `timeout` 값을 늘리세요. 실행 중이던 곳:"
activation_unused:
  en: You pass it the activation {detail}, but no layer applies that. Pass each sum through it.
  zh: 你传入了激活函数 {detail}，但没有一层用到它。请把每个加权和代入它。
  ko: 활성화 함수({detail})를 넘겼지만 어느 층에서도 적용하지 않습니다. 각 합에 그 함수를 적용하세요.
unset_result:
  en: "It is unfinished: it returns `{detail}`, but nothing gives that a value."
  zh: 它还没写完：返回了 `{detail}`，却没有给它赋值。
  ko: 아직 미완성입니다. `{detail}` 값을 반환하지만 그 값을 정하는 줄이 없습니다.
own_call_raises:
  en: "Your own call stops with an error. Look at this line, and at the shapes there:"
  zh: 你自己的调用运行时出错。请看这一行，以及其中各数组的形状：
  ko: 직접 작성한 호출에서 오류가 납니다. 다음 줄과 그 줄에 나오는 배열의 크기를 살펴보세요.
other_activation:
  en: It computes {detail}, and those are not the activations that you asked for.
  zh: 它用的激活函数是 {detail}，与你要求的不同。
  ko: 사용한 활성화 함수({detail})가 요구한 것과 다릅니다.
not_as_demanded:
  en: >-
    It does not compute the network that you asked for. No known mistake gives its answers, so
    print each layer to find the cause.
  zh: 它计算的不是你要求的网络。已知的错误都解释不了它的结果，请打印每一层的值来查找原因。
  ko: 요구한 신경망을 계산하지 않습니다. 알려진 어떤 실수와도 결과가 일치하지 않으니, 층마다 값을 출력해 원인을 찾아보세요.

# Why nnspec cannot tell, and the next step
unknown:
  en: >-
    Its answers are not those of the network of chapter 4, and they match no mistake that nnspec
    knows. If you meant that network, print each layer, and compare it with this example.
  zh: 它的结果与第 4 章的网络不同，也不符合 nnspec 已知的任何错误。如果你想写的正是那个网络，请打印每一层的值，与下面的例子比较。
  ko: 결과가 4장의 신경망과 다르고, nnspec이 아는 어떤 실수와도 일치하지 않습니다. 그 신경망을 만들려던 것이라면 층마다 값을 출력해 아래 예와 비교해 보세요.
our_call_raises:
  en: >-
    nnspec had to guess its arguments, and it stops with an error on them. The guess may be to
    blame.
  zh: nnspec 只能猜测它的参数，而它用这些参数运行时出错。可能是猜错了。
  ko: nnspec이 인수를 추측해서 넘겼더니 오류가 났습니다. 추측이 틀렸을 수도 있습니다.
give_a_call:
  en: >-
    Give nnspec a call that runs. In a notebook, write `nnspec.check_code({name}, ...)` with your
    own arguments. In a file, add a line that calls `{name}`. Without a call, nnspec knows only
    `(Theta1, Theta2, X)` and `(thetas, X)`, where each matrix has its biases in its first column.
  zh: 请给 nnspec 一个能运行的调用。在 notebook 里，写 `nnspec.check_code({name}, ...)` 并填上你自己的参数；在文件里，加一行调用 `{name}`。没有调用时，nnspec 只认得 `(Theta1, Theta2, X)` 和 `(thetas, X)`，其中每个矩阵的第一列是偏置。
  ko: >-
    오류 없이 실행되는 호출을 하나 알려 주세요. 노트북에서는 `nnspec.check_code({name},
    ...)`에 실제 인수를 넣고, 파일에서는 `{name}` 함수를 호출하는 줄을 추가하세요. 호출이
    없으면 nnspec은 각 행렬의 첫 열이 편향인 `(Theta1, Theta2, X)`와
    `(thetas, X)` 형태만 인식합니다.
not_of_the_notes:
  en: "It may follow another course. If you meant the network of chapter 4, this is the mistake:"
  zh: 它可能遵循别的课程的约定。如果你想写的是第 4 章的网络，那么错误在于：
  ko: 다른 강의의 방식을 따른 것일 수 있습니다. 4장의 신경망을 만들려던 것이라면 실수는 다음과 같습니다.
may_be_meant:
  en: >-
    It differs from a usual forward pass in one way, which may be on purpose. If it is not, fix
    this:
  zh: 它与常见的前向传播有一处不同，可能是有意的。如果不是，请改正：
  ko: 일반적인 순전파와 한 가지가 다른데, 의도한 것일 수 있습니다. 의도하지 않았다면 다음을 고치세요.
arguments_do_not_fit:
  en: These arguments do not fit it. Pass them just as in a call that runs.
  zh: 这些参数与它不匹配。请完全按照一个能运行的调用来传参。
  ko: 인수가 함수와 맞지 않습니다. 오류 없이 실행되는 호출과 똑같이 넘기세요.
missing:
  en: It needs a library, a file or memory that is missing here. Provide that, and check again.
  zh: 它需要的库、文件或内存在这里不可用。请补上之后再检查。
  ko: 필요한 라이브러리나 파일, 메모리가 없습니다. 준비한 뒤 다시 검사하세요.
no_numbers:
  en: It returns no numbers. Return the outputs, or the labels.
  zh: 它没有返回数值。请返回输出值或标签。
  ko: 수를 반환하지 않습니다. 출력값이나 레이블을 반환하세요.
no_weights:
  en: >-
    Its result does not come from inputs and weights that nnspec can change. Pass both, as NumPy
    arrays or as lists. For a gate with fixed weights, write a spec, and run `nnspec check SPEC
    --model FILE.py:{name}`.
  zh: 它的结果不是由 nnspec 能改动的输入和权重算出的。请把两者都作为 NumPy 数组或列表传入。如果是权重固定的逻辑门，请写一个规格文件，再运行 `nnspec check SPEC --model FILE.py:{name}`。
  ko: >-
    nnspec이 바꿀 수 있는 입력과 가중치로 계산한 결과가 아닙니다. 둘 다 NumPy 배열이나 리스트로
    넘기세요. 가중치가 고정된 게이트라면 명세를 쓰고 `nnspec check SPEC --model
    FILE.py:{name}` 명령을 실행하세요.
too_many_arrays:
  en: >-
    The call holds more than {most} arrays. Pass only the inputs and the weights, with one array
    for each layer.
  zh: 这个调用包含的数组超过 {most} 个。请只传入输入和权重，每层一个数组。
  ko: 호출에 든 배열이 {most}개를 넘습니다. 입력과 가중치만, 층마다 배열 하나로 넘기세요.
other_numbers:
  en: >-
    Your call runs, but not with random numbers in its arrays. Check a function that holds only
    the forward pass.
  zh: 你的调用能运行，但把数组换成随机数后就不行了。请换一个只做前向传播的函数来检查。
  ko: 호출은 실행되지만 배열에 난수를 넣으면 실행되지 않습니다. 순전파만 하는 함수를 검사하세요.
random:
  en: >-
    It gives different results for the same arguments. Turn dropout off, and make random weights
    outside the function.
  zh: 同样的参数会得到不同的结果。请关闭 dropout，并在函数之外生成随机权重。
  ko: 같은 인수에도 결과가 달라집니다. 드롭아웃을 끄고, 무작위 가중치는 함수 밖에서 만드세요.
one_number:
  en: >-
    It returns one number, such as a cost, and no usual network of its arrays gives that number.
    Check a function that returns the outputs or the labels, with a matrix for each layer.
  zh: 它只返回一个数（比如代价），而由它的数组构成的常见网络都算不出这个数。请换一个函数来检查：它应返回输出值或标签，且每层各有一个矩阵。
  ko: 비용 같은 숫자 하나만 반환하는데, 이 배열들로 만든 일반적인 신경망에서는 그 값이 나오지 않습니다. 층마다 행렬이 하나씩 있고 출력값이나 레이블을 반환하는 함수를 검사하세요.
no_network:
  en: >-
    Its result depends on arrays that do not form a chain of dense layers: {arrays}. Check a
    function that holds only the forward pass.
  zh: 它的结果所依赖的数组连不成一串全连接层：{arrays}。请换一个只做前向传播的函数来检查。
  ko: "결과에 영향을 주는 배열이 완전 연결층으로 이어지지 않습니다: {arrays}. 순전파만 하는 함수를 검사하세요."
no_answer:
  en: >-
    No result has the shape of outputs or labels for these arrays: {arrays}. A cost or a gradient
    is not checked, so return the outputs.
  zh: 对于数组 {arrays}，没有一个结果的形状符合输出值或标签。代价和梯度不在检查之列，请返回输出值。
  ko: "다음 배열에 맞는 출력값이나 레이블 모양의 결과가 없습니다: {arrays}. 비용과 기울기는 검사하지 않으므로 출력값을 반환하세요."
no_match:
  en: >-
    No usual network of these arrays gives its results, and no known mistake does: {arrays}. It
    may have another step, such as scaling or dropout, or an unknown mistake. Check one layer at a
    time, or say which `activations` you meant.
  zh: 用数组 {arrays} 计算，无论按常见的网络还是按已知的错误，都得不到它的结果。它可能多了缩放、dropout 之类的步骤，也可能有未知的错误。请逐层检查，或者用 `activations` 说明你想用的激活函数。
  ko: >-
    다음 배열로 만든 일반적인 신경망으로도, 알려진 실수로도 이 결과가 나오지 않습니다: {arrays}.
    스케일링이나 드롭아웃 같은 단계가 더 있거나, 알려지지 않은 실수가 있을 수 있습니다. 한 층씩
    검사하거나, 의도한 활성화 함수를 `activations`로 알려 주세요.
nearly:
  en: >-
    It agrees with a usual network on most inputs, but not on all. Look for rounding or clipping,
    and return the outputs, not the labels.
  zh: 它在大多数输入上与常见网络一致，但并非全部。请找找有没有舍入或截断，并返回输出值而不是标签。
  ko: 대부분의 입력에서는 일반적인 신경망과 일치하지만 전부는 아닙니다. 반올림이나 값 자르기가 있는지 찾아보고, 레이블 대신 출력값을 반환하세요.
left_out:
  en: >-
    `{arrays}` had no effect on the result. If you meant to use them, a layer is missing or takes
    the wrong array. If not, leave them out of the call.
  zh: "`{arrays}` 对结果没有影响。如果本该用到它们，那就是漏了一层或用错了数组；否则请不要传入它们。"
  ko: "`{arrays}` 배열이 결과에 아무 영향을 주지 않았습니다. 쓰려던 것이라면 층이 빠졌거나 엉뚱한 배열을 쓴 것입니다. 아니라면 호출에서 빼세요."
more_than_outputs:
  en: >-
    Its forward pass matches, but it also returns what nnspec does not check, such as a cost or a
    gradient. For a verdict, check a function that returns only the forward pass.
  zh: 它的前向传播是对得上的，但它还返回了 nnspec 不检查的值，例如代价或梯度。要得到结论，请换一个只返回前向传播结果的函数来检查。
  ko: 순전파는 일치하지만, 비용이나 기울기처럼 nnspec이 검사하지 않는 값도 반환합니다. 판정을 받으려면 순전파 결과만 반환하는 함수를 검사하세요.
not_first:
  en: >-
    Its first result is not the output layer, which lies only inside another result. Check the
    `return` line.
  zh: 它的第一个返回值不是输出层，输出层只出现在另一个返回值里面。请检查 `return` 那一行。
  ko: 첫 반환값이 출력층이 아니고, 출력층은 다른 반환값 안에만 들어 있습니다. `return` 줄을 확인하세요.
saved_no_network:
  en: >-
    Its arrays do not form a network with its results: {arrays}. Save the weights, the inputs, and
    the outputs or labels, and nothing else.
  zh: 其中的数组 {arrays} 构不成一个网络及其结果。请只保存权重、输入，以及输出值或标签。
  ko: "배열이 신경망과 그 결과를 이루지 않습니다: {arrays}. 가중치와 입력, 그리고 출력값이나 레이블만 저장하세요."
saved_too_little:
  en: >-
    Its labels say too little. Save the outputs too, or at least {least} examples whose labels are
    not all the same.
  zh: 这些标签提供的信息太少。请同时保存输出值，或者至少保存 {least} 个标签不全相同的样本。
  ko: 레이블만으로는 정보가 부족합니다. 출력값도 저장하거나, 레이블이 모두 같지는 않은 예제를 {least}개 이상 저장하세요.
saved_hides:
  en: >-
    A right network gives these results, but so does the mistake below. Save a call with random
    weights and more examples, or save the outputs too.
  zh: 正确的网络能得到这些结果，但下面这种错误也能。请用随机权重和更多样本再保存一次，或者同时保存输出值。
  ko: 올바른 신경망으로도 이 결과가 나오지만, 아래 실수로도 같은 결과가 나옵니다. 무작위 가중치와 더 많은 예제로 다시 저장하거나 출력값도 저장하세요.

# Files that cannot be tested
no_file:
  en: >-
    {file}: there is no Python file or saved file of this name. Give one such as predict.py or
    predict.mat.
  zh: "{file}：没有这个名字的 Python 文件或结果文件。请给出 predict.py 或 predict.mat 这样的文件。"
  ko: "{file}: 이런 이름의 Python 파일이나 결과 파일이 없습니다. predict.py나 predict.mat 같은 파일을 지정하세요."
notebook:
  en: >-
    {file}: this is a notebook. In one of its cells, run `import nnspec` and then
    `nnspec.check_code(predict, ...)`, with the arguments of your own call.
  zh: "{file}：这是 notebook。请在它的单元格里运行 `import nnspec`，再运行 `nnspec.check_code(predict, ..., language='zh')`，并填上你自己调用时的参数。"
  ko: >-
    {file}: 노트북 파일입니다. 노트북의 셀에서 `import nnspec` 다음에 실제 인수를 넣어
    `nnspec.check_code(predict, ..., language='ko')`를 실행하세요.
octave:
  en: >-
    {file}: nnspec does not run Octave or MATLAB. Run this line there, once the weights and the
    inputs are loaded:
  zh: "{file}：nnspec 不运行 Octave 或 MATLAB。请在载入权重和输入之后，在那里运行这一行："
  ko: "{file}: nnspec은 Octave나 MATLAB을 실행하지 않습니다. 가중치와 입력을 불러온 뒤 그곳에서 다음 줄을 실행하세요."
then_check:
  en: Then run `nnspec check-code {saved}`.
  zh: 然后运行 `nnspec check-code {saved}`。
  ko: 그다음 `nnspec check-code {saved}` 명령을 실행하세요.
syntax:
  en: "{file} cannot be imported, because a line is not valid Python 3:"
  zh: 无法导入 {file}，因为有一行不符合 Python 3 的语法：
  ko: "{file} 파일을 임포트할 수 없습니다. Python 3 문법에 맞지 않는 줄이 있습니다."
syntax_remedy:
  en: >-
    Fix that line, and save the file as UTF-8. Code for Python 2 needs `print(x)` in place of
    `print x`.
  zh: 请改正这一行，并把文件保存为 UTF-8。Python 2 的代码要把 `print x` 改成 `print(x)`。
  ko: 그 줄을 고치고 파일을 UTF-8로 저장하세요. Python 2 코드라면 `print x` 대신 `print(x)`로 써야 합니다.
file_error:
  en: "{file} cannot be imported, because it stops with an error:"
  zh: 无法导入 {file}，因为它运行时出错：
  ko: "{file} 파일을 임포트할 수 없습니다. 실행 중 오류가 납니다."
file_error_remedy:
  en: Put the modules and data that it needs beside it, or in the current folder.
  zh: 请把它需要的模块和数据放在它旁边，或者放在当前文件夹里。
  ko: 필요한 모듈과 데이터를 파일 옆이나 현재 폴더에 두세요.
file_stuck:
  en: "{file} cannot be imported, because it was still running after {seconds} s. It had reached:"
  zh: 无法导入 {file}，因为它运行了 {seconds} 秒还没结束。当时运行到：
  ko: "{file} 파일을 임포트할 수 없습니다. {seconds}초가 지나도 끝나지 않았습니다. 실행 중이던 곳:"
file_stuck_remedy:
  en: Define the function and call it once before the slow lines, or raise `--timeout`.
  zh: 请在耗时的代码之前定义函数并调用一次，或者调大 `--timeout`。
  ko: 오래 걸리는 줄보다 앞에서 함수를 정의하고 한 번 호출하거나, `--timeout` 값을 늘리세요.
no_function:
  en: >-
    {file} has no function `{name}`. Name the one to test, as in {file}:FUNCTION. Its functions
    are [{found}].
  zh: "{file} 里没有函数 `{name}`。请用 {file}:函数名 指明要测试的函数。现有的函数：[{found}]。"
  ko: "{file} 파일에 `{name}` 함수가 없습니다. {file}:함수이름 형태로 테스트할 함수를 지정하세요. 파일에 있는 함수: [{found}]"
not_callable:
  en: "This is not a function. Pass the function itself, without calling it: `check_code(predict)`."
  zh: 传入的不是函数。请传入函数本身，不要调用它：`check_code(predict)`。
  ko: 함수가 아닙니다. `check_code(predict)`처럼 함수를 호출하지 말고 그대로 넘기세요.

# The section to reread for a mistake, where it is not the usual one
sections:
  bias_last: 04-forward-propagation#vectorised
  no_sigmoid: 04-forward-propagation#linear
  sigmoid_sign: 02-logistic-unit#sigmoid
  sigmoid_formula: 02-logistic-unit#sigmoid
  other_activation: 02-logistic-unit#sigmoid
  transposed: 03-layers#shape
  transposed_x: 04-forward-propagation#vectorised
  star: 04-forward-propagation#vectorised
  only_one_row: 04-forward-propagation#vectorised
  off_by_one: 08-one-vs-all#one-hot
  numbering: 08-one-vs-all#one-hot
  labels_wanted: 08-one-vs-all#one-hot
  wrong_axis: 08-one-vs-all#outputs
  no_axis: 08-one-vs-all#outputs
  argmin: 08-one-vs-all#outputs
  max: 08-one-vs-all#outputs
  fixed_rows: 03-layers#shape
  fixed_size: 03-layers#shape
  changed: 04-forward-propagation#backwards
  overflow: 02-logistic-unit#sigmoid
  whole_numbers: 04-forward-propagation#vectorised
  one_row: 03-layers#shape
  no_activation: 04-forward-propagation#linear
