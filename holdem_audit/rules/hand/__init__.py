"""The rules that judge one hand by itself. `base` says how to write one."""
