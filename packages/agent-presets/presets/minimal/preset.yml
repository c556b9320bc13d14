name: 极简模式
description: 只有一个常驻 Shell 和一个编辑器，提示词只有一句话。
order: 3
en:
  name: Minimal
  description: One persistent shell, one editor and a one-sentence prompt.
