struct head {
    unsigned short next, kind;
};
struct disk {
    int (*load)(int page, struct head *head);
};
struct disk *mount(const char *name);
_Noreturn void die(const char *why);

int last_page(void) {
    struct disk *disk = mount("a");
    struct head head;
    int page = 1;
    while (page) {
        if (disk->load(page, &head) != 4 || head.kind != 9)
            die("unreadable");
#ifdef FIXED
        if (head.next <= page)
            die("cycle");
#endif
        page = head.next;
    }
    return page;
}
