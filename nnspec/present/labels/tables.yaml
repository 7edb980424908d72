# Verdicts
verdict: {en: verdict, zh: 结论, ko: 판정}
right: {en: right, zh: 正确, ko: 맞음}
wrong: {en: wrong, zh: 错误, ko: 틀림}
holds: {en: holds, zh: 成立, ko: 성립}
proved: {en: proved, zh: 已证明, ko: 증명됨}
refuted: {en: refuted, zh: 不成立, ko: 반증됨}
undecided: {en: undecided, zh: 未判定, ko: 판정 못 함}
skipped: {en: skipped, zh: 已跳过, ko: 건너뜀}
overflow: {en: overflows, zh: 溢出, ko: 오버플로}
error: {en: error, zh: 出错, ko: 오류}
rows_right: {en: "{n} of {total} rows right", zh: "{total} 行中 {n} 行正确", ko: "{total}개 행 중 {n}개 맞음"}
on_purpose: {en: "Meant to fail: {reason}", zh: "预期不成立：{reason}", ko: "의도된 실패: {reason}"}
comma: {en: ", ", zh: 、, ko: ", "}
space: {en: " ", zh: "", ko: " "}  # between sentences

# Tables
table_of: {en: "Table: {title}", zh: "表格：{title}", ko: "표: {title}"}
ranges_of: {en: "Ranges: {title}", zh: "范围：{title}", ko: "범위: {title}"}
input: {en: input, zh: 输入, ko: 입력}
hidden: {en: hidden, zh: 隐藏层, ko: 은닉층}
output: {en: output, zh: 输出, ko: 출력}
class: {en: class, zh: 类别, ko: 클래스}
case: {en: case, zh: 用例, ko: 케이스}
range: {en: range, zh: 范围, ko: 범위}
row: {en: row, zh: 行号, ko: 행}
expected: {en: expected, zh: 期望, ko: 기대한 값}
computed_class: {en: computed class, zh: 预测类别, ko: 예측 클래스}
expected_class: {en: expected class, zh: 期望类别, ko: 정답 클래스}
unfold: {en: Show all values, zh: 显示全部数值, ko: 모든 값 보기}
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
counterexample_pair:
  en: "Counterexample: at {input}, raising {name} to {high} takes {unit} from {before} to {after}"
  zh: "反例：在 {input} 处把 {name} 增大到 {high}，{unit} 从 {before} 变为 {after}"
  ko: "반례: {input}에서 {name} 값을 {high}까지 올리면 {unit} 값이 {before} → {after}"
pair_in_words:
  en: As {name} goes from {low} to {high}, {unit} goes from {before} to {after}.
  zh: "{name} 从 {low} 增大到 {high} 时，{unit} 从 {before} 变为 {after}。"
  ko: "{name} 값이 {low}에서 {high}까지 오를 때 {unit} 값은 {before}에서 {after}까지 변합니다."
rises_with: {en: "{unit} rises with {input}", zh: "{unit} 随 {input} 递增", ko: "{input} 증가 시 {unit} 증가"}
falls_with: {en: "{unit} falls with {input}", zh: "{unit} 随 {input} 递减", ko: "{input} 증가 시 {unit} 감소"}
every_input: {en: "all {n}: {value}", zh: "全部 {n} 个：{value}", ko: "{n}개 모두: {value}"}
other_inputs: {en: "the other {n}: {value}", zh: "其余 {n} 个：{value}", ko: "나머지 {n}개: {value}"}
more_inputs: {en: "and {n} more", zh: "另有 {n} 个", ko: "외 {n}개"}
