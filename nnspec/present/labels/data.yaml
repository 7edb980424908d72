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
