unsigned gain(void) { return GAIN; }
