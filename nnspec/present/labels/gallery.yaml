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
