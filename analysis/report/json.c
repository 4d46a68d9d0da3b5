#include "report/json.h"

#include <string.h>

void json_add_text(Arena *arena, cJSON *object, const char *name, const char *text) {
    cJSON_AddStringToObject(object, name, utf8_repair(arena, text, (int)strlen(text)));
}

void json_add_position(cJSON *object, const Source *source, int offset) {
    Position position = source_position(source, offset);
    cJSON_AddNumberToObject(object, "line", position.line);
    cJSON_AddNumberToObject(object, "column", position.column);
}

void json_add_place(Arena *arena, cJSON *object, const Source *source, Place place) {
    if (place.file) {
        json_add_text(arena, object, "file", place.file);
        cJSON_AddNumberToObject(object, "line", place.line);
    } else {
        json_add_position(object, source, place.span.start);
    }
}

cJSON *json_affine(Arena *arena, Affine form, const char *const *names) {
    cJSON *json = cJSON_CreateObject();
    cJSON *coefficients = cJSON_AddObjectToObject(json, "coefficients");
    ARRAY_EACH (monomial, form)
        json_add_text(arena, coefficients, names[monomial->variable],
                      num_string(arena, monomial->coefficient));
    cJSON_AddStringToObject(json, "constant", num_string(arena, form.constant));
    return json;
}

const char *json_finish(Arena *arena, cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    if (!printed)
        exit_out_of_memory();
    const char *text = utf8_repair(arena, printed, (int)strlen(printed));
    cJSON_free(printed);
    cJSON_Delete(value);
    return text;
}
