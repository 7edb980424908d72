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
