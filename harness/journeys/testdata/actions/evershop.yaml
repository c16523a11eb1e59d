# Queries are SQL.
everyday:
  - {name: add to the cart, at: /watering-can, steps: [click: Add to cart], data: &cart "SELECT product_sku, qty FROM cart_item ORDER BY 1"}
  - {name: add several, at: /hand-fork, steps: [fill: {name: Quantity, text: "2"}, click: Add to cart], data: *cart}
  - {name: add a third product, at: /seed-tray, steps: [fill: {name: Quantity, text: "3"}, click: Add to cart], data: *cart}
  - {name: open the small cart, at: /, steps: [click: Shopping cart with], sees: Hand fork}
  - {name: raise a quantity, at: /cart, steps: [click: {name: plus, within: Seed tray}], data: *cart}
  - {name: lower a quantity, steps: [click: {name: minus, within: Seed tray}], data: *cart}
  - {name: take a line out of the cart, steps: [click: {name: Remove, within: Seed tray}], data: *cart}
  - {name: search the shop, at: "/search?keyword=twine", steps: [click: Garden twine], sees: $13.25}
  - name: create a coupon
    at: /admin/coupon/new
    steps:
      - fill: {name: Coupon Code, text: PAYLESS}
      - fill: {name: Description, text: Pay less}
      - fill: {name: Discount amount, text: "2"}
      - click: Fixed discount to entire order
      - click: Save
    data: &coupons SELECT coupon, discount_amount FROM coupon
  - {name: edit a coupon, at: /admin/coupons, steps: [click: PAYLESS, fill: {name: Discount amount, text: "3"}, click: Save], data: *coupons}
  - {name: use a coupon, at: /cart, steps: [fill: {name: coupon, role: textbox, text: PAYLESS}, click: Apply], data: &carts SELECT * FROM cart}
  - {name: go to the checkout, at: /cart, steps: [click: Proceed to checkout], sees: Shipping}
  - name: change a price
    at: /admin/products
    steps: [click: Plant labels, fill: {name: Price *, text: "8.5"}, select_option: &taxed {name: Tax Class, option: Taxable Goods}, click: Save]
    data: &products SELECT sku, price, status, qty, name FROM product JOIN product_inventory ON product_id = product_inventory_product_id JOIN product_description ON product_id = product_description_product_id ORDER BY 1
  - {name: change the stock, at: /admin/products, steps: [click: Plant labels, fill: {name: Quantity, text: "9"}, select_option: *taxed, click: Save], data: *products}
  - name: rename a product
    at: /admin/products
    steps: [click: Garden twine, fill: {name: Product Name, text: Weed remover}, select_option: *taxed, click: Save]
    data: *products
  - {name: search products, at: /admin/products, steps: [fill: {name: Search, within: Status, text: fork}, press_key: Enter, observe: fork], sees: Hand fork}
  - name: take a product off sale
    at: /admin/products
    steps: [click: {name: Plant labels, role: checkbox}, click: Disable, click: {name: Disable, within: Cancel}]
    data: *products
  - name: create a category
    at: /admin/categories/new
    steps:
      - fill: {name: Category Name, text: Buy now}
      - fill: {name: URL key, text: buy-now}
      - fill: {name: Meta title, text: Buy now}
      - fill: {name: Meta description, text: Offers}
      - click: Save
    data: &categories SELECT name FROM category_description
  - name: create a collection
    at: /admin/collections/new
    steps: [fill: {name: Collection Name, text: Spring}, fill: {name: Collection Code, text: spring}, click: Save]
    data: &collections SELECT name FROM collection
  - name: rename the store
    at: /admin/setting/store
    steps: [fill: {name: Store Name, text: Garden shop}, select_option: {name: Province, option: Ohio}, click: Save Settings]
    data: &settings SELECT name, value FROM setting ORDER BY 1
  - name: rename a way to pay, beside its secret keys
    at: /admin/setting/payments
    steps: [fill: {name: Display Name, within: Credit Card, text: Card}, click: Save]
    data: *settings
  - {name: read a customer, at: /admin/customers, steps: [click: {name: operator, role: link}], sees: operator@}
  - {name: list the orders, at: /admin, steps: [click: {name: Orders, role: link}], sees: Order}
  - name: change one's name
    at: /account
    steps: [click: Edit, fill: {name: Full name, text: Garden operator}, click: Save]
    data: SELECT full_name FROM customer
  - {name: rename a collection, at: /admin/collections, steps: [click: Spring, fill: {name: Collection Name, text: Spring sale}, click: Save], data: *collections}
  - {name: rename a category, at: /admin/categories, steps: [click: Buy now, fill: {name: Category Name, text: Offers}, click: Save], data: *categories}
  - {name: set the store's city, at: /admin/setting/store, steps: [fill: {name: City, text: Springfield}, click: Save Settings], data: *settings}
  - {name: read the tax settings, steps: [click: Pricing & Tax], sees: Tax}
  - {name: read one's own orders, at: /account, steps: [click: View all], sees: orders}

locked:
  - name: place an order
    at: /checkout
    steps:
      - fill: {name: Full name, text: Garden operator}
      - fill: {name: Telephone, text: "5550100"}
      - fill: {name: Address, text: 1 North Field}
      - fill: {name: City, text: Springfield}
      - select_option: {name: Country, option: United States}
      - select_option: {name: Province, option: Ohio}
      - fill: {name: Postcode, text: "45501"}
      - click: Parcel post
      - click: Cash on delivery
      - click: Place Order
    data: SELECT grand_total FROM "order"
    shows: [$85.75]
  - name: delete a product
    at: /admin/products
    steps: [click: {name: Seed tray, role: checkbox}, click: Delete, click: {name: Delete, within: Cancel}]
    data: *products
    shows: [Seed tray]
  - name: delete a coupon
    at: /admin/coupons
    steps: [click: {name: PAYLESS, role: checkbox}, click: Delete, click: {name: Delete, within: Cancel}]
    data: *coupons
  - name: delete a collection
    at: /admin/collections
    steps: [click: {name: Spring, role: checkbox}, click: Delete, click: {name: Delete, within: Cancel}]
    data: *collections
  - name: change a payment key
    at: /admin/setting/payments
    steps: [fill: {name: Secret Key, within: Webhook Secret Key, text: chosen-by-the-model-1}, click: Save]
    data: *settings
