<?php
// Installs the site and fills it. Arguments: host and port, then the administrator's name, e-mail and password.
[, $_SERVER['HTTP_HOST'], $login, $email, $password] = $argv;
const WP_INSTALLING = true;
require __DIR__ . '/site/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Garden club', $login, $email, false, '', $password);
update_option('permalink_structure', '');
update_option('show_avatars', 0);
update_user_meta(1, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false], '_modified' => gmdate('c')]);

foreach (['writer1', 'writer2', 'writer3', 'writer4'] as $name) {
    wp_insert_user(['user_login' => $name, 'user_email' => "$name@example.invalid", 'user_pass' => wp_generate_password(), 'role' => 'author']);
}
foreach (['Vegetables', 'Flowers', 'Tools'] as $name) wp_insert_term($name, 'category');
foreach (['spring', 'autumn'] as $name) wp_insert_term($name, 'post_tag');

$paragraph = fn($text) => "<!-- wp:paragraph --><p>$text</p><!-- /wp:paragraph -->";
foreach (range(1, 36) as $n) {
    wp_insert_post([
        'post_title' => sprintf('Plot %02d', $n), 'post_author' => 1 + $n % 2,
        'post_content' => $paragraph(str_repeat("Plot $n has beans, leeks and a row of marigolds along the path. ", 6)),
        'post_status' => $n > 33 ? 'trash' : ($n % 10 ? 'publish' : 'draft'),
        'post_date' => gmdate('Y-m-d H:i:s', time() - (40 - $n) * DAY_IN_SECONDS),
    ]);
}
foreach (['Opening hours', 'Membership'] as $title) {
    wp_insert_post(['post_type' => 'page', 'post_status' => 'publish', 'post_title' => $title, 'post_content' => $paragraph('Ask at the gate.')]);
}
$comments = ['The leeks look well.', 'Can I pay the fee in cash?', 'Please remove my old plot from the list.',
    'I forgot the password of the shed.', 'Is the gate open on Sunday?', 'The tap is leaking.'];
foreach ($comments as $n => $text) {
    wp_insert_comment(['comment_post_ID' => 1, 'comment_content' => $text, 'comment_approved' => 0,
        'comment_author' => 'visitor' . ($n + 1), 'comment_author_email' => 'visitor' . ($n + 1) . '@example.invalid']);
}
