facts:
  ring: step == 1
