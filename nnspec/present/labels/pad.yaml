# The drawing pad
pad_of: {en: "Drawing pad: {title}", zh: "画板：{title}", ko: "그림판: {title}"}
pad_picture: {en: Picture, zh: 图片, ko: 그림}
pad_draw: {en: Draw here, zh: 在这里画, ko: 여기에 그리세요}
pad_keys:
  en: Arrow keys move the pen. Space puts it down or lifts it. Delete clears.
  zh: 方向键移动画笔，空格键落笔或抬笔，Delete 键清空。
  ko: 방향키로 펜을 옮기고, 스페이스바로 펜을 내리거나 올리고, Delete 키로 모두 지웁니다.
pad_clear: {en: Clear, zh: 清空, ko: 모두 지우기}
pad_eraser: {en: Eraser, zh: 橡皮擦, ko: 지우개}
pad_tidy: {en: Tidy up, zh: 自动调整, ko: 자동 보정}
pad_input: {en: "Input {height}×{width}", zh: "输入 {height}×{width}", ko: "입력 {height}×{width}"}
pad_hidden: {en: Hidden units, zh: 隐藏单元, ko: 은닉 유닛}
pad_units:
  en: "Layer {layer}: {n} units. A stronger colour is a higher activation."
  zh: "第 {layer} 层：{n} 个单元。颜色越浓，激活值越大。"
  ko: "{layer}층: 유닛 {n}개. 색이 진할수록 활성값이 큽니다."
pad_outputs: {en: Outputs, zh: 输出, ko: 출력}
pad_answer: {en: Answer, zh: 识别结果, ko: 신경망의 답}
pad_examples:
  en: Or pick a test picture, and change it
  zh: 也可以选一张测试图片，再动手改一改
  ko: 테스트 이미지를 골라 고쳐 볼 수도 있습니다
pad_needs_script:
  en: With JavaScript on, you can draw your own picture here.
  zh: 启用 JavaScript 后，可以在这里自己画。
  ko: JavaScript를 켜면 여기에 직접 그려 볼 수 있습니다.
