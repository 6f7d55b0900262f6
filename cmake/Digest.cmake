# Script: writes to OUTPUT a C file that defines the string NAME as a digest of the contents of the
# files that the file LIST names.

file(READ "${LIST}" files)
string(STRIP "${files}" files)
set(digests "")
foreach(file IN LISTS files)
  file(MD5 "${file}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(MD5 digest "${digests}")
file(WRITE "${OUTPUT}" "extern const char ${NAME}[];\nconst char ${NAME}[] = \"${digest}\";\n")
