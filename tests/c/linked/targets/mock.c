unsigned pace(unsigned step) { return 1; }
