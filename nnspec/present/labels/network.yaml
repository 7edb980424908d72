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
two_classes:
  en: "{unit} above {threshold} means the class “{second}”, and below {threshold} it means “{first}”."
  zh: "{unit} 大于 {threshold} 表示类别“{second}”，小于 {threshold} 表示类别“{first}”。"
  ko: "{unit} 값이 {threshold}보다 크면 “{second}” 클래스, {threshold}보다 작으면 “{first}” 클래스입니다."

# One unit, solved
fit_private:
  en: Their values are not shown here.
  zh: 这里不显示这些行的数值。
  ko: 값은 여기에 표시하지 않습니다.
fit_found:
  en: One unit can do it, with these weights.
  zh: 一个单元就能做到，权重如下。
  ko: 유닛 하나로 가능합니다. 가중치는 다음과 같습니다.
fit_conflict:
  en: No single unit can do it. These {n} rows cannot all hold.
  zh: 单个单元做不到：下面这 {n} 行不可能同时成立。
  ko: 유닛 하나로는 불가능합니다. 다음 {n}개 행은 동시에 성립할 수 없습니다.
