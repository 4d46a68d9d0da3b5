int lost(void) { return nowhere; } // error: undeclared identifier
