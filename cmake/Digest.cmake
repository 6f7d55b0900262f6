# Script: writes to OUTPUT a C file that defines the string NAME as a digest of FILES' contents.

set(digests "")
foreach(file IN LISTS FILES)
  file(MD5 "${file}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(MD5 digest "${digests}")
file(WRITE "${OUTPUT}" "extern const char ${NAME}[];\nconst char ${NAME}[] = \"${digest}\";\n")
