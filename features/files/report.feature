Feature: The journal can be read as one web page

  @commands @FIL-40 @FIL-41
  Scenario: The report shows what was asked and answered, and a page's words stay text
    Given the profile allows "https://account.example.invalid"
    And the profile allows "https://shop.example.invalid"
    And the model has opened "https://shop.example.invalid/"
    And the model has opened this page at "https://account.example.invalid/page":
      """
      <form method="post" action="/close">
        <button>Delete &lt;/script>&lt;img src=https://unlisted.example.invalid/seen></button>
      </form>
      """
    And the operator will approve
    And the model clicks "Delete </script><img src=https://unlisted.example.invalid/seen>"
    And the site received "POST /close"
    When the operator runs `journal report ${home}/report.html`
    And the operator has a tab on "file://${home}/report.html"
    Then everything beneath "${home}/report.html" is private
    And in the operator's tab, `document.querySelector(".granted q")?.textContent` is "Delete </script><img src=https://unlisted.example.invalid/seen>"
    And in the operator's tab, `document.querySelector(".granted .question").textContent.includes("account.example.invalid/close")` is "true"
    And in the operator's tab, `[...document.querySelectorAll(".granted img")].filter(i => i.naturalWidth).map(i => i.alt).join()` is "before,after"
    When the operator's tab runs `site.value = "https://shop.example.invalid"; filters.dispatchEvent(new Event("change"))`
    Then in the operator's tab, `[...new Set([...document.querySelectorAll(".site")].map(s => s.textContent))].join()` is "https://shop.example.invalid"
    And the browser never requested "https://unlisted.example.invalid/seen"
