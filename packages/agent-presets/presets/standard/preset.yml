name: 标准模式
description: 日常编码所需的全部工具：文件、Shell、搜索、Skills、计划、目标和子代理。
order: 1
en:
  name: Standard
  description: Every tool for daily coding, from files, shell and search to skills, plans, goals and subagents.
