# Data
accuracy: {en: accuracy, zh: 准确率, ko: 정확도}
mistakes: {en: wrong rows, zh: 错误行数, ko: 틀린 행 수}
confusion: {en: Confusion matrix, zh: 混淆矩阵, ko: 혼동 행렬}
confusions: {en: Commonest confusions, zh: 最常见的混淆, ko: 가장 잦은 혼동}
weakest_classes: {en: "Classes, weakest first", zh: 各类别（召回率从低到高）, ko: 클래스별 점수(재현율이 낮은 순)}
true_class: {en: true class, zh: 真实类别, ko: 실제 클래스}
reference_class: {en: the reference's answer, zh: 参照网络的答案, ko: 기준 신경망의 답}
answer: {en: the network's answer, zh: 预测类别, ko: 신경망의 답}
tie: {en: none, zh: 无, ko: 없음}
count: {en: rows, zh: 行数, ko: 행 수}
precision: {en: precision, zh: 精确率, ko: 정밀도}
recall: {en: recall, zh: 召回率, ko: 재현율}
worst_rows: {en: The worst rows, zh: 错误最严重的行, ko: 가장 크게 틀린 행}
difference: {en: computed − expected, zh: 计算值 − 期望值, ko: 계산한 값 − 기대한 값}
errors_in_words:
  en: The error of {unit} against its expected value, for {n} rows.
  zh: "{unit} 的误差与期望值的关系，共 {n} 行。"
  ko: 기대한 값에 따른 {unit}의 오차({n}개 행).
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
read_as: {en: "read as {got}", zh: "认成 {got}", ko: "예측 {got}"}

# After a file's name, in the name of a claim
file_rows: {en: " rows {value}", zh: "，第 {value} 行", ko: ", {value}행"}
file_where: {en: " where {value}", zh: "，筛选 {value}", ko: ", 조건 {value}"}
file_and: {en: " and {value}", zh: " 且 {value}", ko: " 및 {value}"}
file_with_noise: {en: " with noise {value}", zh: "，加噪声 {value}", ko: ", 잡음 {value}"}
file_as: {en: " as {value}", zh: "，对照 {value}", ko: ", 기준 {value}"}

# Scores
agreement: {en: agreement, zh: 一致率, ko: 일치율}
within_tolerance: {en: rows within tolerance, zh: 在容差内的行, ko: 허용 오차 안의 행}
mae: {en: mean absolute error, zh: 平均绝对误差, ko: 평균 절대 오차}
rmse: {en: root mean square error, zh: 均方根误差, ko: 평균 제곱근 오차}
score_of: {en: "{score} of {name}", zh: "{name} 的{score}", ko: "{name}의 {score}"}
worst_score_of: {en: "worst {score} (of {name})", zh: "最差的{score}（{name}）", ko: "가장 나쁜 {score}({name})"}
part_of: {en: "{n} of {total}", zh: "{n}/{total}", ko: "{n}/{total}"}
at_least: {en: "claimed at least {limit}", zh: "断言不低于 {limit}", ko: "주장: {limit} 이상"}
at_most: {en: "claimed at most {limit}", zh: "断言不高于 {limit}", ko: "주장: {limit} 이하"}
score: {en: "{name} {value}, {claimed}", zh: "{name} {value}，{claimed}", ko: "{name} {value}, {claimed}"}
score_counted:
  en: "{name} {value} ({counts}), {claimed}"
  zh: "{name} {value}（{counts}），{claimed}"
  ko: "{name} {value}({counts}), {claimed}"

# Which rows are shown
private_rows:
  en: "Row numbers: {rows}. Their values are not shown here."
  zh: 行号：{rows}。这里不显示这些行的数值。
  ko: "행 번호: {rows}. 값은 여기에 표시하지 않습니다."
sampled:
  en: These are {n} of the {total} rows, taken from all over the file.
  zh: 这是从整个文件的 {total} 行中抽取的 {n} 行。
  ko: 파일 전체의 {total}개 행에서 고루 뽑은 {n}개입니다.
sampled_wrong:
  en: "These are {n} of the {total} rows, taken from all over the file. Wrong rows come first: {wrong} of {all_wrong}."
  zh: 这是从整个文件的 {total} 行中抽取的 {n} 行。出错的行共 {all_wrong} 行，其中 {wrong} 行排在最前面。
  ko: 파일 전체의 {total}개 행에서 고루 뽑은 {n}개입니다. 틀린 행 {all_wrong}개 가운데 {wrong}개를 먼저 넣었습니다.
plotted_rows:
  en: The plot shows {n} of the {total} rows, taken from all over the file, and the worst ones.
  zh: 图中是从整个文件的 {total} 行中抽取的 {n} 行，以及误差最大的几行。
  ko: 그림에는 파일 전체의 {total}개 행에서 고루 뽑은 {n}개와 오차가 가장 큰 행을 그렸습니다.

# Noise
noise: {en: noise, zh: 噪声, ko: 잡음}
proved_share: {en: rows proved, zh: 已证明的行, ko: 증명된 행}
rows_proved: {en: "{n} proved", zh: "{n} 行已证明", ko: "증명 {n}개"}
rows_refuted: {en: "{n} refuted", zh: "{n} 行不成立", ko: "반증 {n}개"}
rows_undecided: {en: "{n} undecided", zh: "{n} 行未判定", ko: "판정 못 함 {n}개"}
rows_untried:
  en: "{n} not tried, as the verdict was settled"
  zh: "{n} 行因结论已定而未检验"
  ko: 판정이 끝나 검사하지 않은 행 {n}개
untried: {en: not tried, zh: 未检验, ko: 검사 안 함}
smallest_changes:
  en: The smallest changes found that fool the network
  zh: 已找到的能骗过网络的最小改动
  ko: 신경망을 속이는 변화(찾은 것 중 가장 작은 것)
wrong_already: {en: wrong without noise, zh: 不加噪声就已出错, ko: 잡음 없이도 틀린 행}
wrong_already_rows:
  en: Rows that are wrong already, without noise
  zh: 不加噪声就已出错的行
  ko: 잡음이 없어도 이미 틀린 행
rows_wrong_already:
  en: "refuted rows that are wrong already, without noise: {n}"
  zh: 不成立的行中，{n} 行不加噪声就已出错
  ko: 반증된 행 가운데 {n}개는 잡음이 없어도 이미 틀림
fragile_rows:
  en: The most fragile rows first
  zh: 最脆弱的行（按脆弱程度排列）
  ko: 가장 취약한 행(취약한 순)
change: {en: the change, zh: 改动, ko: 변화}
change_size: {en: "at most {size}", zh: "最大 {size}", ko: "최대 {size}"}
changed: {en: changed, zh: 改动后, ko: 바꾼 뒤}
lowered: {en: lowered, zh: 调低, ko: 낮춤}
raised: {en: raised, zh: 调高, ko: 높임}
