#include "c/abstract/precision.h"

const char *detail_name(Detail self) {
    switch (self) {
    case DETAIL_EXITS:
        return "the conditions of exits";
    case DETAIL_CONTENTS:
        return "the contents of memory";
    case DETAIL_CONDITIONS:
        return "the loop's conditions";
    case DETAIL_COPIES:
        return "the cells behind copies of pointers";
    case DETAIL_STEM:
        return "all conditions";
    case DETAIL_ALIASES:
        return "the aliases of cells";
    case DETAIL_CALLEES:
        return "all callees";
    case DETAIL_TIMES:
        return "the times of clocks";
    default:
        return "a level of recursion";
    }
}
