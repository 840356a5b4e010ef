from csc import Edit
from csc.inference.editor import led_by


def test_a_rules_fix_leads_unless_a_candidate_there_is_surer():
    fix = Edit(2, 3, "急", "及", 0.8)
    weak, sure, elsewhere = (
        Edit(2, 3, "急", "即", 0.3),
        Edit(2, 3, "急", "及", 0.99),
        Edit(0, 1, "破", "迫", 0.99),
    )
    assert led_by([fix], [elsewhere, weak]) == [fix, elsewhere, weak]
    assert led_by([fix], [sure]) == [sure]
