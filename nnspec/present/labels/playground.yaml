# The playground
challenge: {en: "Challenge: {title}", zh: "挑战：{title}", ko: "도전: {title}"}
solved: {en: Solved!, zh: 成功！, ko: 성공!}
inputs: {en: Inputs, zh: 输入, ko: 입력}
weights_into: {en: Weights of, zh: 权重：, ko: "가중치:"}
weight_name: {en: "{unit}: {source}", zh: "{unit}：{source}", ko: "{unit}: {source}"}
all_weights: {en: All weights, zh: 全部权重, ko: 모든 가중치}
scale: {en: scale, zh: 倍数, ko: 배율}
show_sums: {en: Show this row's sums, zh: 显示这一行的计算过程, ko: 이 행의 계산 보기}
do_reset: {en: Reset, zh: 重置, ko: 초기화}
do_copy: {en: Copy as a spec, zh: 复制为规格文件, ko: 명세로 복사}
copied: {en: Copied, zh: 已复制, ko: 복사됨}
copy_by_hand: {en: Copy this text, zh: 请复制这段文字, ko: 이 글을 복사하세요}
needs_script:
  en: With JavaScript on, you can change these weights.
  zh: 启用 JavaScript 后，可以修改这些权重。
  ko: JavaScript를 켜면 가중치를 바꿔 볼 수 있습니다.
row_of_theta:
  en: "each row of theta is one unit: its bias, then a weight for each value that it takes in"
  zh: theta 的每一行是一个单元：先是偏置，再是它的各个输入的权重
  ko: theta의 한 행이 유닛 하나입니다. 편향이 먼저이고 그다음이 입력마다의 가중치입니다
do_link: {en: Copy link, zh: 复制链接, ko: 링크 복사}
do_download: {en: Download my answer, zh: 下载我的答案, ko: 내 답안 내려받기}
do_show: {en: Show it, zh: 查看, ko: 보기}
not_a_number:
  en: “{typed}” is not a number, so nothing was changed. Write it like −1.5.
  zh: “{typed}”不是数字，所以没有改动。请写成 −1.5 这样的形式。
  ko: "“{typed}”: 숫자가 아니어서 값을 바꾸지 않았습니다. −1.5처럼 적어 주세요."
damaged_link:
  en: This link is damaged, or was made for another network. Its weights were not used.
  zh: 链接已损坏，或者属于另一个网络，所以没有采用其中的权重。
  ko: 링크가 손상되었거나 다른 신경망의 링크여서 그 가중치를 쓰지 않았습니다.

# Keeping the reader's work
do_undo: {en: Undo reset, zh: 撤销重置, ko: 초기화 취소}
do_swap_back: {en: Restore earlier weights, zh: 恢复之前的权重, ko: 이전 가중치 복원}
from_link:
  en: These weights are from a link, and changes to them are not saved. Your own work is safe.
  zh: 这些权重来自链接，对它们的修改不会保存。你自己的答案还在。
  ko: 링크에 담긴 가중치이며, 고쳐도 저장되지 않습니다. 내 답안은 그대로 있습니다.
do_leave_link: {en: Back to my work, zh: 回到我的答案, ko: 내 답안으로 돌아가기}
do_keep_link: {en: Keep these instead, zh: 改用这些权重, ko: 이 가중치로 바꾸기}
not_kept:
  en: This browser cannot save your work. Before you leave, copy the link or download your answer.
  zh: 这个浏览器无法保存你的答案。离开之前，请复制链接或下载答案。
  ko: 이 브라우저에는 답안을 저장할 수 없습니다. 떠나기 전에 링크를 복사하거나 답안을 내려받으세요.
exercise_changed:
  en: "This exercise now has a network of another size, so it starts again. Your weights were:"
  zh: 这道练习的网络大小变了，所以要重新开始。你原来的权重是：
  ko: "이 문제의 신경망 크기가 바뀌어 처음부터 시작합니다. 이전 가중치:"

# What is scored
asked_number: {en: "expected {value}", zh: "期望 {value}", ko: "기대한 값 {value}"}
asked_above: {en: a high value is expected, zh: 期望较高的值, ko: 높은 값을 기대함}
asked_below: {en: a low value is expected, zh: 期望较低的值, ko: 낮은 값을 기대함}
rule_near:
  en: A number is right within {tolerance} of the one expected.
  zh: 数值与期望值相差不超过 {tolerance} 才算对。
  ko: 기대한 값과의 차이가 {tolerance} 이내여야 맞은 것으로 칩니다.
rule_truth:
  en: True means above 0.5, and false means below it.
  zh: 高于 0.5 为真，低于 0.5 为假。
  ko: 0.5보다 크면 참, 작으면 거짓입니다.
rule_class:
  en: The expected class must win, and a tie is wrong.
  zh: 期望的类别必须胜出，平局算错。
  ko: 정답 클래스의 출력이 가장 커야 하며, 동점이면 틀린 것으로 칩니다.
ranges_refuted: {en: "Ranges refuted: {n}", zh: "{n} 个范围不成立", ko: "범위 {n}개 반증됨"}
counterexample_at: {en: "Counterexample: ({input})", zh: "反例：({input})", ko: "반례: ({input})"}
none_found: {en: No counterexample found., zh: 没有找到反例。, ko: 반례를 찾지 못했습니다.}
counting: {en: counting…, zh: 正在计数…, ko: 세는 중…}
rows_needed: {en: " ({n} needed)", zh: "（需要 {n} 行）", ko: " ({n}개 필요)"}
without_noise: {en: " without noise", zh: "（不加噪声）", ko: " (잡음 없을 때)"}
rows_too_near:
  en: "; {n} too near the limit to tell here"
  zh: "；另有 {n} 行太接近界限，本页无法判定"
  ko: ", {n}개는 경계에 너무 가까워 여기서는 판정 못 함"

# What is not
partly_checked: {en: Not fully checked, zh: 尚未全部检验, ko: 일부만 검사함}
ranges_only_tried:
  en: This page tries some points of each range. That can refute a range, but never prove it.
  zh: 本页只在每个范围里试一些点。这样能找到反例，却不能证明它成立。
  ko: 이 페이지는 범위마다 일부 점만 시험합니다. 반증할 수는 있어도 증명하지는 못합니다.
not_scored: {en: "Not scored here: {claims}.", zh: "本页不检验：{claims}。", ko: "여기서 채점하지 않는 것: {claims}."}
unscored_data: {en: data files, zh: 数据文件, ko: 데이터 파일}
unscored_scores:
  en: claims about the data other than the number of right rows
  zh: 正确行数以外的数据要求
  ko: 맞힌 행 수 이외의 데이터 조건
unscored_trends: {en: claims that an output rises or falls, zh: 关于递增或递减的断言, ko: 증가나 감소에 대한 주장}
unscored_fails: {en: claims that must not hold, zh: 预期不成立的断言, ko: 성립하면 안 되는 주장}
unscored_others: {en: the claims that are not shown, zh: 未列出的断言, ko: 표시하지 않은 주장}
unscored_secrets:
  en: secret claims, which only marking checks
  zh: 保密的断言（只在评分时检验）
  ko: 비공개 주장(제출 후 채점할 때만 검사)
check_the_copy:
  en: "To check everything, save a copy of the spec as mine.yaml, and run:"
  zh: 要全部检验，请把规格文件复制下来存为 mine.yaml，然后运行：
  ko: "모두 검사하려면 명세로 복사해 mine.yaml로 저장한 뒤 실행하세요:"
