struct sound { unsigned step; };
struct zeroed { unsigned step; };
struct stored { unsigned step; };
