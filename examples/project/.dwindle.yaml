# What is known of the board's flash, which flash.c does not say.
version: 1
target: thumbv7em-none-eabihf

contracts:
  flash_config.read:
    assigns: buffer[0 .. size - 1]
  flash_config.erase:
    assigns: \nothing

facts:
  flash_config: read_size > 0
