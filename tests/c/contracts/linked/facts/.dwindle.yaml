facts:
  sound: step == 1
  zeroed: step == 1
  stored: step == 1
