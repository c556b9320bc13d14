name: 创造模式
description: 在标准模式之上，可以查看 dsh 自身，并编写插件和预设。
order: 4
en:
  name: Creator
  description: Standard, plus the tools and skills to inspect dsh itself and to write plugins and presets.
