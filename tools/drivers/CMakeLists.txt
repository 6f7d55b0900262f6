tw_library(tw_mesa SOURCES find.c gpus.c run.c LINK tw_support)
tw_library(tw_trial_pipeline SOURCES guest/needs.c guest/trial.c LINK tw::vulkan)
# Only scripts/drivers links these. Here they get the warnings and the lint.
if(TILEWRIGHT_TESTS)
  tw_library(tw_guest SOURCES guest/adreno_model.c guest/compiler.c LINK tw::vulkan_headers)
endif()

# scripts/drivers builds guest/ into a folder that is named by this digest of its sources.
file(GLOB guest_files CONFIGURE_DEPENDS guest/*.c guest/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${guest_files})
set(guest_text "")
foreach(file IN LISTS guest_files)
  file(READ "${file}" text)
  string(APPEND guest_text "${text}")
endforeach()
string(SHA256 digest "${guest_text}")
string(SUBSTRING "${digest}" 0 16 digest)
target_compile_definitions(tw_mesa PRIVATE TW_GUEST_DIGEST="${digest}")
