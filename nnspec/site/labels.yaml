# Every word that a view shows. To add a language, add its code to each entry.

# The generated pages
gallery: {en: Gallery, zh: 网络一览, ko: 갤러리}
gallery_intro:
  en: Each network here is one spec. Its claims were checked when this site was built.
  zh: 这里的每个网络都是一个规格文件，其中的断言都已在构建本站时检验过。
  ko: 여기 있는 신경망은 각각 명세 하나입니다. 그 안의 주장은 사이트를 만들 때 모두 검사했습니다.
network: {en: The network, zh: 网络, ko: 신경망}
claims: {en: What it must do, zh: 断言与结果, ko: 주장과 결과}
boundary: {en: Decision boundary, zh: 决策边界, ko: 결정 경계}
playground: {en: Playground, zh: 动手试试, ko: 직접 해 보기}
source: {en: The spec, zh: 规格文件, ko: 명세}
source_cut: {en: This spec is too long to show in full., zh: 规格文件太长，未能全部显示。, ko: 명세가 길어서 일부만 표시합니다.}
tests_passed: {en: "Tests passed: {n} of {total}", zh: "测试通过：{n}/{total}", ko: "테스트 통과: {n}/{total}"}
has_marks: {en: has deliberate failures, zh: 含故意写错的断言, ko: 일부러 틀린 주장 포함}
broken: {en: cannot be read, zh: 无法读取, ko: 읽을 수 없음}
would_fail: {en: This would fail the build, zh: 以下问题会使构建失败, ko: 아래 문제 때문에 빌드가 실패합니다}

# Verdicts
verdict: {en: verdict, zh: 结论, ko: 판정}
right: {en: right, zh: 正确, ko: 맞음}
wrong: {en: wrong, zh: 错误, ko: 틀림}
holds: {en: holds, zh: 成立, ko: 성립}
proved: {en: proved, zh: 已证明, ko: 증명됨}
refuted: {en: refuted, zh: 不成立, ko: 반증됨}
undecided: {en: undecided, zh: 未判定, ko: 판정 못 함}
overflow: {en: overflows, zh: 溢出, ko: 오버플로}
error: {en: error, zh: 出错, ko: 오류}
rows_right: {en: "{n} of {total} rows right", zh: "{total} 行中 {n} 行正确", ko: "{total}개 행 중 {n}개 맞음"}
on_purpose: {en: "Meant to fail: {reason}", zh: "预期不成立：{reason}", ko: "의도된 실패: {reason}"}
comma: {en: ", ", zh: 、, ko: ", "}
row_on_purpose:
  en: "Row {rows} is meant to fail: {reason}"
  zh: "第 {rows} 行预期不成立：{reason}"
  ko: "{rows}행은 의도된 실패: {reason}"
rows_on_purpose:
  en: "Rows {rows} are meant to fail: {reason}"
  zh: "第 {rows} 行预期不成立：{reason}"
  ko: "{rows}행은 의도된 실패: {reason}"

# Tables
table_of: {en: "Table: {title}", zh: "表格：{title}", ko: "표: {title}"}
ranges_of: {en: "Ranges: {title}", zh: "范围：{title}", ko: "범위: {title}"}
input: {en: input, zh: 输入, ko: 입력}
hidden: {en: hidden, zh: 隐藏层, ko: 은닉층}
output: {en: output, zh: 输出, ko: 출력}
class: {en: class, zh: 类别, ko: 클래스}
case: {en: case, zh: 用例, ko: 사례}
range: {en: range, zh: 范围, ko: 범위}
row: {en: row, zh: 行号, ko: 행}
expected: {en: expected, zh: 期望, ko: 기대한 값}
computed: {en: computed, zh: 实际, ko: 계산한 값}
"true": {en: "true", zh: 真, ko: 참}
"false": {en: "false", zh: 假, ko: 거짓}
small_is_expected:
  en: Under each value, in small type, is what was expected.
  zh: 数值下方的小字是期望输出。
  ko: 값 아래의 작은 글씨는 기대한 값입니다.
some_rows:
  en: Only {n} rows are shown, the first ones and then wrong ones. All were checked.
  zh: 只列出 {n} 行：先是最前面的几行，再是出错的行。所有行都已检验。
  ko: 처음 몇 행과 틀린 행을 합쳐 {n}개 행만 표시합니다. 검사는 모든 행에 했습니다.
counterexample: {en: counterexample, zh: 反例, ko: 반례}
counterexample_gives:
  en: "Counterexample: {input} gives {got}"
  zh: "反例：输入 {input} 得到 {got}"
  ko: "반례: 입력 {input}에서 {got}"
share_proved: {en: "Proved for {share} of the box", zh: "已证明该范围的 {share}", ko: "범위의 {share}에서 증명됨"}

# Diagrams, weights and sums
diagram_of: {en: "Diagram: {title}", zh: "结构图：{title}", ko: "구조도: {title}"}
sums_of: {en: "Sums: {title}", zh: "算式：{title}", ko: "계산식: {title}"}
network_in_words:
  en: A {sizes} network, with a bias unit in each layer but the last.
  zh: "{sizes} 网络，除最后一层外，每层都有一个偏置单元。"
  ko: "{sizes} 신경망이며, 마지막 층을 뺀 모든 층에 편향 유닛이 있습니다."
weights_in_words:
  en: "Each unit's weights, bias first: {weights}."
  zh: "各单元的权重（偏置在前）：{weights}。"
  ko: "유닛별 가중치(편향 먼저): {weights}."
positive: {en: positive, zh: 正权重, ko: 양수}
negative: {en: negative, zh: 负权重, ko: 음수}
thickness: {en: thicker is larger, zh: 线越粗，绝对值越大, ko: 굵을수록 절댓값이 큼}
summarised:
  en: "{n} weights in all; a few are drawn"
  zh: 共 {n} 个权重，只画出一部分
  ko: 가중치 {n}개 중 일부만 그림
linear: {en: linear, zh: 线性, ko: 선형}
step: {en: step, zh: 阶跃, ko: 계단}
bias: {en: bias, zh: 偏置, ko: 편향}
layer: {en: "Layer {n}", zh: "第 {n} 层", ko: "{n}층"}
standardized:
  en: Inputs are standardised, (x − mean) / std, before these weights apply.
  zh: 输入先经过标准化，即 (x − 均值) / 标准差，再与这些权重相乘。
  ko: 입력은 (x − 평균) / 표준편차로 표준화한 뒤 이 가중치를 곱합니다.

# Maps
map_in_words:
  en: The value of {unit}, for {across} across and {up} upwards.
  zh: "{unit} 的取值图：横轴 {across}，纵轴 {up}。"
  ko: "{unit}의 값. 가로축은 {across}, 세로축은 {up}."
classes_in_words:
  en: The region of each class, for {across} across and {up} upwards.
  zh: 各类别的区域：横轴 {across}，纵轴 {up}。
  ko: 클래스별 영역. 가로축은 {across}, 세로축은 {up}.
winning_class: {en: the class that wins, zh: 胜出的类别, ko: 선택되는 클래스}
low: {en: low, zh: 低, ko: 낮음}
high: {en: high, zh: 高, ko: 높음}
expected_above: {en: "expected above {middle}", zh: "应高于 {middle}", ko: "{middle}보다 커야 함"}
expected_below: {en: "expected below {middle}", zh: "应低于 {middle}", ko: "{middle}보다 작아야 함"}
units_left_out:
  en: "Units not drawn: {n}."
  zh: 另有 {n} 个单元未画出。
  ko: 유닛 {n}개는 그리지 않았습니다.

# One unit, solved
fit_found:
  en: One unit can do it, with these weights.
  zh: 一个单元就能做到，权重如下。
  ko: 유닛 하나로 가능합니다. 가중치는 다음과 같습니다.
fit_conflict:
  en: No single unit can do it. These {n} rows cannot all hold.
  zh: 单个单元做不到：下面这 {n} 行不可能同时成立。
  ko: 유닛 하나로는 불가능합니다. 다음 {n}개 행은 동시에 성립할 수 없습니다.

# Data
accuracy: {en: accuracy, zh: 准确率, ko: 정확도}
claimed: {en: claimed at least, zh: 断言的下限, ko: 주장한 하한}
mistakes: {en: wrong rows, zh: 错误行数, ko: 틀린 행 수}
confusion: {en: Confusion matrix, zh: 混淆矩阵, ko: 혼동 행렬}
confusions: {en: Commonest confusions, zh: 最常见的混淆, ko: 가장 잦은 혼동}
weakest_classes: {en: "Classes, weakest first", zh: 各类别（召回率从低到高）, ko: 클래스별 점수(재현율이 낮은 순)}
true_class: {en: true class, zh: 真实类别, ko: 실제 클래스}
answer: {en: the network's answer, zh: 预测类别, ko: 신경망의 답}
tie: {en: none, zh: 无, ko: 없음}
count: {en: rows, zh: 行数, ko: 행 수}
precision: {en: precision, zh: 精确率, ko: 정밀도}
recall: {en: recall, zh: 召回率, ko: 재현율}
worst_rows: {en: The worst rows, zh: 错误最严重的行, ko: 가장 크게 틀린 행}
difference: {en: computed − expected, zh: 实际 − 期望, ko: 계산한 값 − 기대한 값}
errors_in_words:
  en: The error of {unit} against its expected value, for {n} rows.
  zh: "{unit} 的误差与期望输出的关系，共 {n} 行。"
  ko: "기대한 값에 따른 {unit}의 오차({n}개 행)."
first_rows:
  en: The plot shows the first {n} rows and the worst ones.
  zh: 图中是前 {n} 行，以及误差最大的几行。
  ko: 그림에는 처음 {n}개 행과 가장 크게 틀린 행을 그렸습니다.
worst_outputs:
  en: These are the {n} worst of the {total} outputs.
  zh: 这是 {total} 个输出中表现最差的 {n} 个。
  ko: 출력 {total}개 가운데 결과가 가장 나쁜 {n}개입니다.
row_number: {en: "row {n}", zh: "第 {n} 行", ko: "{n}행"}
picture_of: {en: "A picture of {name}", zh: "图像：{name}", ko: "{name} 이미지"}
mistaken: {en: "{expected}, read as {got}", zh: "{expected} 认成了 {got}", ko: "정답 {expected}, 예측 {got}"}
no_mistakes: {en: There are no mistakes., zh: 没有出错的行。, ko: 틀린 행이 없습니다.}
some_mistakes:
  en: These are {n} of the {total} mistakes.
  zh: 共 {total} 个错误，这里是其中 {n} 个。
  ko: 틀린 {total}개 가운데 {n}개입니다.
weights_of: {en: "The weights of {name}", zh: "{name} 的权重", ko: "{name}의 가중치"}

# The playground
challenge: {en: "Challenge: {title}", zh: "挑战：{title}", ko: "도전: {title}"}
solved: {en: Solved!, zh: 完成了！, ko: 성공!}
inputs: {en: Inputs, zh: 输入, ko: 입력}
weights_into: {en: Weights of, zh: 权重：, ko: "가중치:"}
weight_name: {en: "{unit}: {source}", zh: "{unit}：{source}", ko: "{unit}: {source}"}
all_weights: {en: All weights, zh: 全部权重, ko: 모든 가중치}
scale: {en: scale, zh: 倍数, ko: 배율}
show_sums: {en: Show this row's sums, zh: 显示这一行的计算过程, ko: 이 행의 계산 보기}
reset: {en: Reset, zh: 重置, ko: 초기화}
copy: {en: Copy as a spec, zh: 复制为规格文件, ko: 명세로 복사}
copied: {en: Copied, zh: 已复制, ko: 복사됨}
copy_by_hand: {en: Copy this text, zh: 请复制这段文字, ko: 이 글을 복사하세요}
not_scored:
  en: Claims on ranges and data files are not scored here.
  zh: 关于范围和数据文件的断言不在这里评判。
  ko: 범위와 데이터 파일에 대한 주장은 여기서 채점하지 않습니다.
needs_script:
  en: With JavaScript on, you can change these weights.
  zh: 启用 JavaScript 后，可以修改这些权重。
  ko: JavaScript를 켜면 가중치를 바꿔 볼 수 있습니다.
