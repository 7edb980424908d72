# A training run
play: {en: Play, zh: 播放, ko: 재생}
pause: {en: Pause, zh: 暂停, ko: 일시 정지}
replay: {en: Play again, zh: 重新播放, ko: 다시 재생}
scrub: {en: Step of training, zh: 训练步数, ko: 훈련 단계}
step_is: {en: "step {n}", zh: "第 {n} 步", ko: "{n}단계"}
error_is: {en: "error {error}", zh: "误差 {error}", ko: "오차 {error}"}
run_error: {en: Error, zh: 误差, ko: 오차}
step_and_error:
  en: "step {step}, error {error}"
  zh: 第 {step} 步，误差 {error}
  ko: "{step}단계, 오차 {error}"
error_curve:
  en: "The error curve. Start: {first}. End: {last}."
  zh: 误差曲线。起点：{first}。终点：{last}。
  ko: "오차 곡선. 시작: {first}. 끝: {last}."
learning_map:
  en: The network's answer at this step, for {across} across and {up} upwards.
  zh: 网络在这一步给出的答案：横轴 {across}，纵轴 {up}。
  ko: "이 단계에서 신경망이 내는 답. 가로축은 {across}, 세로축은 {up}."
boundary_line: {en: boundary, zh: 决策边界, ko: 결정 경계}
hidden_line: {en: line of a hidden unit, zh: 隐藏单元的直线, ko: 은닉 유닛의 직선}
positive_weight: {en: positive weight, zh: 正权重, ko: 양의 가중치}
negative_weight: {en: negative weight, zh: 负权重, ko: 음의 가중치}
weights_as_numbers: {en: The weights as numbers, zh: 查看权重的数值, ko: 가중치를 숫자로 보기}
