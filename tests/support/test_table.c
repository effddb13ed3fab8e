#include "support/table.h"

#include "harness.h"

struct pair {
    struct pair_key {
        uint32_t first, second;
    } key;
    uint32_t uses;
};

TEST(items_are_found_by_key_and_stay_in_the_order_they_were_added)
{
    TABLE(struct pair) table = { 0 };
    assert_null(TABLE_FIND(&table, &((struct pair_key){ 0, 0 })));
    for (uint32_t i = 0; i < 3000; i++) {
        struct pair_key key = { i % 1000 / 10, i % 10 };
        struct pair *pair = TABLE_ADD(&table, &key);
        REQUIRE(pair);
        assert_int_equal(pair->uses++, i / 1000);
    }
    assert_int_equal(table.count, 1000);
    for (uint32_t i = 0; i < 1000; i++) {
        struct pair_key present = { i / 10, i % 10 }, absent = { i, 10 };
        assert_ptr_equal(TABLE_FIND(&table, &present), &table.items[i]);
        assert_null(TABLE_FIND(&table, &absent));
    }

    struct pair_key key = { 1, 1 };
    TABLE_CLEAR(&table);
    assert_null(TABLE_FIND(&table, &key));
    const struct pair *again = TABLE_ADD(&table, &key);
    REQUIRE(again);
    assert_int_equal(again->uses, 0);
    TABLE_RELEASE(&table);
    assert_null(TABLE_FIND(&table, &key));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_found_by_key_and_stay_in_the_order_they_were_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
