version: 1
define: [CHUNK=4]

contracts:
  disk.read:
    assigns: buffer[0 .. size - 1]
    ensures: 0 < \result <= size
    requires: size > 0
  disk.tick:
    assigns: \nothing
    ensures: \result == 1
  driver.step:
    assigns: \nothing
    ensures: \result == 1
  nameless:
    parameters: [count]
    assigns: \nothing
    ensures:
      - \result > 0
      - \result <= CHUNK

facts:
  disk: 0 < sector <= 4096
  ring_t: step == 1
  plan: step == 1
  table: step == 1
  blank: step == 1
  wiped: step == 1
  leaked: step == 1
  pooled: step == 1
  numbered: step == 1
  allocated: step == 1
  unconst: step == 1
  punned: step == 1
  mapped: step == 1

accept:
  patient: the watchdog ends it
