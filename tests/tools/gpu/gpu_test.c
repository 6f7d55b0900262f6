// The validation that other tests rely on really is on, and really is counted.
#include "tests/testing.h"
#include "tools/gpu/gpu.h"

static void a_clean_run_is_quiet_and_reads_back(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_gpu gpu;
    tw_gpu_image image;
    tw_gpu_buffer buffer;
    assert_true(tw_gpu_open(&gpu, &(tw_gpu_options){.validate = true}, &diagnostics));
    assert_true(tw_gpu_create_image(&gpu, &(tw_gpu_image_info){VK_FORMAT_R32_UINT, 2, 2}, &image));
    assert_true(tw_gpu_create_buffer(&gpu, 16, 0, &buffer));
    uint32_t *words = buffer.bytes;
    words[3] = 7;

    VkCommandBuffer commands = tw_gpu_begin(&gpu);
    tw_gpu_clear_image(commands, &image, VK_IMAGE_LAYOUT_GENERAL);
    tw_gpu_read_image(commands, &image, VK_IMAGE_LAYOUT_GENERAL, &buffer);
    assert_true(tw_gpu_submit(&gpu));
    assert_int_equal(words[3], 0);

    tw_gpu_destroy_buffer(&gpu, &buffer);
    tw_gpu_destroy_image(&gpu, &image);
    bool quiet = tw_gpu_close(&gpu);
    assert_no_errors(&diagnostics);
    assert_true(quiet);
    tw_diagnostics_free(&diagnostics);
}

static void a_missing_barrier_is_reported(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_gpu gpu;
    tw_gpu_buffer buffer;
    assert_true(tw_gpu_open(&gpu, &(tw_gpu_options){.validate = true}, &diagnostics));
    assert_true(tw_gpu_create_buffer(&gpu, 16, 0, &buffer));

    VkCommandBuffer commands = tw_gpu_begin(&gpu);
    vkCmdFillBuffer(commands, buffer.buffer, 0, 16, 1);
    vkCmdFillBuffer(commands, buffer.buffer, 0, 16, 2);
    assert_true(tw_gpu_submit(&gpu));

    tw_gpu_destroy_buffer(&gpu, &buffer);
    assert_false(tw_gpu_close(&gpu));
    assert_contains(assert_reported(&diagnostics, "validation")->text, "WRITE_AFTER_WRITE");
    tw_diagnostics_free(&diagnostics);
}

static void an_unknown_device_is_reported(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_gpu gpu;
    assert_false(tw_gpu_open(&gpu, &(tw_gpu_options){.device_name = "abacus"}, &diagnostics));
    tw_gpu_close(&gpu);
    assert_reported(&diagnostics, "no-such-device");
    tw_diagnostics_free(&diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_run_is_quiet_and_reads_back),
        cmocka_unit_test(a_missing_barrier_is_reported),
        cmocka_unit_test(an_unknown_device_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
