#include <lime_simd.h>
#include <string.h>

int main(void) {
    const char *script = "SELECT ';'; DO $$ BEGIN NULL; END $$;\n\\connect db";
    LsimdSplitter *splitter = lsimd_splitter_new(LSIMD_DIALECT_POSTGRESQL, script, strlen(script));
    LsimdPiece piece;
    LsimdStatus status;
    while ((status = lsimd_splitter_next(splitter, &piece)) == LSIMD_OK)
        if (piece.kind == LSIMD_PIECE_SQL) printf("%.*s\n", (int)piece.length, piece.text);
    if (status != LSIMD_END) fprintf(stderr, "%s\n", lsimd_last_error());
    lsimd_splitter_free(splitter);
}
