name: PTC 模式
description: 工具与标准模式相同，但模型写一段程序来调用它们，一步完成多个操作。
order: 2
en:
  name: Code (PTC)
  description: The standard tools, called from a program that the model writes, so that one step does many things.
