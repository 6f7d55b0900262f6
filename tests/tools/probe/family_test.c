// The families of devices, by the names that their makers' drivers and Mesa's give them.
#include "graph/gmem.h"
#include "tests/testing.h"
#include "tools/probe/family.h"

static void each_name_finds_its_family(void **state) {
    (void)state;
    static const struct {
        const char *name, *profile;
        uint32_t vendor, gmem_of;
    } devices[] = {
        {"Adreno (TM) 540", "adreno-640", 0x5143, 618},
        {"Adreno (TM) 610", "adreno-640", 0x5143, 618},
        {"Adreno (TM) 642L", "adreno-640", 0x5143, 640},
        {"Turnip Adreno (TM) 660", "adreno-640", 0x5143, 660},
        {"Turnip Adreno 7c+ Gen 3", "adreno-640", 0x5143, 618},
        {"Adreno (TM) 702", "adreno-640", 0x5143, 618},
        {"Adreno (TM) 720", "adreno-750", 0x5143, 730},
        {"FD740v3", "adreno-750", 0x5143, 740},
        {"Adreno (TM) 840", "adreno-750", 0x5143, 830},
        {"Qualcomm(R) Adreno(TM) X1-85 GPU", "adreno-750", 0x4D4F4351, 740},
        {"Mali-T880", "mali-g71", 0x13B5},
        {"Mali-G51", "mali-g71", 0x13B5},
        {"Mali-G52 r1 MC1", "mali-g76", 0x13B5},
        {"Mali-G78", "mali-g76", 0x13B5},
        {"Mali-G715-Immortalis MC11", "mali-g610", 0x13B5},
        {"Immortalis-G720", "mali-g610", 0x13B5},
        {"Mali-G1-Ultra MC12", "mali-g610", 0x13B5},
        {"Apple M2 Pro", "apple-m1", 0x106B},
        {"Apple M1 (G13G A0)", "apple-m1", 0x10005},
        {"PowerVR Rogue GE8320", "android", 0x1010},
        {"llvmpipe (LLVM 15.0.6, 256 bits)", "desktop", 0x10005},
        {"AMD Radeon RX 640", "desktop", 0x1002},
    };
    for (size_t i = 0; i < TW_COUNT(devices); i++) {
        tw_family family = tw_family_of(devices[i].vendor, devices[i].name);
        assert_string_equal(family.profile, devices[i].profile);
        assert_int_equal(family.adreno ? tw_nearest_adreno(family.adreno) : 0, devices[i].gmem_of);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_name_finds_its_family)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
