"""A short run in Firefox and WebKit."""

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import browsers


@pytest.mark.parametrize("engine", browsers.OTHER_ENGINES)
def test_a_hit_is_tapped_in_and_the_players_page_follows(served, engine):
    with browsers.other_engine(engine) as driver:

        def wait_for(selector, words):
            script = "return document.querySelector(arguments[0]).textContent"
            WebDriverWait(driver, 30).until(lambda _: words in driver.execute_script(script, selector))

        driver.set_window_size(1200, 900)
        driver.get(served.referee)
        wait_for("#link-state", "Live")
        for selector in ("#party .pawn:nth-child(2) [data-select]", '#places [value="left arm"]', '[data-amount="3"]'):
            driver.find_element(By.CSS_SELECTOR, selector).click()
        wait_for("#party", "8 / 11")
        driver.get(served.players)
        wait_for("#link-state", "Live")
        served.campaign.enter("heal Mira for 1")
        wait_for("#party", "9 / 11")
    assert served.texts() == ["hit Mira at left arm for 3", "heal Mira for 1"]
