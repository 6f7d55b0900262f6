# Script: writes the file PACK to OUTPUT as the array NAME_pack, in C that is also C++.

file(READ "${PACK}" bytes HEX)
string(REPEAT ".." 32 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
file(WRITE "${OUTPUT}.tmp" "#include \"${NAME}_pack.h\"\n"
           "const unsigned char ${NAME}_pack[] = {\n${bytes}};\n"
           "const size_t ${NAME}_pack_size = sizeof ${NAME}_pack;\n")
file(RENAME "${OUTPUT}.tmp" "${OUTPUT}")
