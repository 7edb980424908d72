# A student's page of feedback
feedback_for: {en: "Feedback for {name}", zh: "作业反馈：{name}", ko: "과제 피드백: {name}"}
points_of: {en: "Points: {n} of {total}", zh: "得分：{n}/{total}", ko: "점수: {n}/{total}"}
points_so_far:
  en: "Points so far: {n} of {total}"
  zh: "目前得分：{n}/{total}"
  ko: "현재까지의 점수: {n}/{total}"
no_points_yet:
  en: There is no mark yet. Your lecturer will look at what you handed in.
  zh: 暂时还没有分数，老师会查看你提交的内容。
  ko: 아직 점수가 나오지 않았습니다. 담당 교수가 제출물을 확인합니다.
not_final:
  en: This is not final, since your lecturer has yet to look at an answer.
  zh: 这还不是最终得分：有答案需要老师查看。
  ko: 담당 교수가 확인해야 할 답안이 있어 아직 최종 점수가 아닙니다.
mark_passed: {en: passed, zh: 通过, ko: 통과}
mark_failed: {en: not passed, zh: 未通过, ko: 통과하지 못함}
mark_broken: {en: not yet marked, zh: 尚未评分, ko: 아직 채점하지 않음}
mark_missing: {en: no answer was handed in, zh: 未提交答案, ko: 제출한 답안 없음}
mark_undecided: {en: undecided, zh: 未判定, ko: 판정 못 함}
mark_unclear: {en: not yet marked, zh: 尚未评分, ko: 아직 채점하지 않음}
why_broken:
  en: Your file arrived, but it could not be checked. Your lecturer will look at it. These are the causes.
  zh: 已收到你的文件，但无法自动检验，老师会查看。下面用英文给出原因，文件名后的数字是行号和列号。
  ko: 파일은 받았지만 자동으로 검사하지 못해 담당 교수가 확인합니다. 원인은 아래에 영어로 적혀 있으며, 파일 이름 뒤의 숫자는 줄과 열 번호입니다.
why_undecided:
  en: The check could not tell whether your network is right. Your lecturer will decide.
  zh: 自动检验无法判定你的网络是否正确，将由老师决定。
  ko: 자동 검사로는 신경망이 맞는지 판정하지 못했습니다. 담당 교수가 결정합니다.
why_rivals:
  en: Several of your files could be the answer. Your lecturer will choose which one to mark.
  zh: 你有多个文件都可能是本题的答案，老师会决定给哪一个评分。
  ko: 이 문제의 답안일 수 있는 파일이 여러 개입니다. 어느 것을 채점할지 담당 교수가 정합니다.
why_unread:
  en: You handed in something that the automatic check did not read. Your lecturer will look for your answer in it.
  zh: 你提交的内容中有自动检验未能读取的部分，老师会在其中查找你的答案。
  ko: 제출물 가운데 자동 검사가 읽지 못한 것이 있습니다. 그 안에 답안이 있는지 담당 교수가 확인합니다.
why_borrowed:
  en: Your file arrived. Your lecturer will look at it before it gets a mark.
  zh: 已收到你的文件，老师查看后再评分。
  ko: 파일은 받았습니다. 담당 교수가 확인한 뒤에 채점합니다.
why_held:
  en: Your work arrived, but your lecturer must look at it first. It may still be a draft.
  zh: 已收到你的作业，但需要老师先查看。它可能仍处于草稿状态。
  ko: 과제는 받았지만 담당 교수가 먼저 확인해야 합니다. 아직 초안 상태일 수 있습니다.
claims_hold: {en: "Claims met: {n} of {total}", zh: "满足的断言：{n}/{total}", ko: "만족한 주장: {n}/{total}"}
public_claims_hold:
  en: "Public claims met: {n} of {total}"
  zh: "满足的公开断言：{n}/{total}"
  ko: "만족한 공개 주장: {n}/{total}"
secret_failed: {en: A secret claim failed., zh: 有保密的断言未通过。, ko: 비공개 주장을 통과하지 못했습니다.}
too_many_units:
  en: "Hidden units: your network has {n}, and the exercise allows {most}."
  zh: "你的网络有 {n} 个隐藏单元，而本题最多允许 {most} 个。"
  ko: "은닉 유닛이 {n}개인데, 이 문제는 {most}개까지만 허용합니다."
all_zero: {en: Every weight is 0., zh: 所有权重都是 0。, ko: 모든 가중치가 0입니다.}
where_wrong: {en: Where it goes wrong, zh: 错在哪里, ko: 틀린 곳}
rows_of_file: {en: "Rows of {file}:", zh: "{file} 中的行：", ko: "{file}의 행:"}
worked_out: {en: "The sums for {input}", zh: "{input} 时的计算过程", ko: "{input}일 때의 계산"}
files_not_marked: {en: "Files that were not marked: {files}", zh: "未评分的文件：{files}", ko: "채점하지 않은 파일: {files}"}
