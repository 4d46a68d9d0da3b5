/* A vendor's driver, which is not to be edited. Its loops end by what .dwindle.yaml states. */
#include <stdint.h>

struct flash_config {
    int (*read)(uint32_t address, void *buffer, uint32_t size);
    int (*erase)(uint32_t block);
    uint32_t read_size;
};

struct flash {
    const struct flash_config *config;
    uint32_t dirty_blocks;
};

int flash_read(struct flash *flash, uint32_t address, uint8_t *data, uint32_t size) {
    while (size > 0) { // expect: proved, "each `struct flash_config` is as stated"
        uint32_t part = flash->config->read_size;
        part = part < size ? part : size;
        int error = flash->config->read(address, data, part);
        if (error)
            return error;
        address += part;
        data += part;
        size -= part;
    }
    return 0;
}

void flash_clean(struct flash *flash) {
    while (flash->dirty_blocks > 0) // expect: proved, "`flash_config.erase` meets its contract"
        flash->config->erase(--flash->dirty_blocks);
}
