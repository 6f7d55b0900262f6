# Script: writes the files that are built into the command to OUTPUT, as the table that
# support/builtin.h declares. ROOT is the source tree; FILES are relative to it.

set(arrays "")
set(rows "")
set(index 0)
foreach(file IN LISTS FILES)
  file(READ "${ROOT}/${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(REGEX REPLACE "^[^/]+/(.*)" "<\\1>" path "${file}")
  string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${path}\", (const char *)file${index}, sizeof file${index} - 1},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"support/builtin.h\"\n${arrays}"
           "const tw_source tw_builtin_files[] = {\n${rows}    {0}};\n")
